package server_test

import (
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

func TestTheGoClientReadsAReviewOnceTheGameIsOver(t *testing.T) {
	ctx, parlor := t.Context(), client.New(start(t, memory.New(), games.All()).URL, "")
	seating := must(parlor.Create(ctx, engine.Spec{
		Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}}, Options: map[string]int{"hands": 1},
		Dice: map[string]int{"h1/s1/d1": 6, "h1/s1/d2": 6, "h1/s1/d3": 6},
	}))
	table := parlor.Table(seating.ID, seating.Tokens[0].Token)
	if _, err := table.Review(ctx); client.CodeOf(err) != engine.NotReviewable {
		t.Fatalf("a live game's review gives %v", err)
	}
	must(table.Act(ctx, engine.Move{Action: engine.Action{Name: "fold"}, Turn: &must(table.View(ctx)).Turn}))
	review := must(table.Review(ctx))
	if fold := review.Decisions[1]; fold.Mark != engine.Blunder || *fold.Choices[2].Value != -1 || review.Players[0].Loss != *fold.Loss {
		t.Errorf("the review is %+v", review)
	}
}
