package records

import (
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
)

func TestAGameVerifiesThoughTheClockWasSetBackDuringIt(t *testing.T) {
	for _, game := range catalog {
		ctx, now := t.Context(), time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
		tables := arena.New(arena.Config{Store: memory.New(), Games: catalog, Now: func() time.Time { return now }})
		spec := eventfulSpec(game, 0)
		spec.Game, spec.Seats[1] = game.Info().ID, engine.SeatSpec{Name: "Bo"}
		seating, err := tables.Create(ctx, "", spec)
		must(t, err)
		tokens, view := map[int]string{}, &seating.View
		for _, token := range seating.Tokens {
			tokens[token.Seat] = token.Token
		}
		for moves := 0; view.Status == engine.Active; moves++ {
			if now = now.Add(time.Second); moves%7 == 2 {
				now = now.Add(-time.Hour)
			}
			token := tokens[view.ToAct[0]]
			view, err = tables.View(ctx, view.ID, token, arena.Wait{})
			must(t, err)
			_, err = tables.Say(ctx, view.ID, token, engine.Message{Text: "Hm."}, "")
			must(t, err)
			view, err = tables.Act(ctx, view.ID, token, engine.Move{Action: view.DefaultAction.Action, Say: "There."}, arena.Wait{})
			must(t, err)
		}
		steps, _, err := tables.Steps(ctx, view.ID, "", arena.Page{Limit: view.Seq})
		must(t, err)
		if err := Verify(catalog, recode(t, client.Record{Session: view, Steps: steps})); err != nil {
			t.Errorf("%s: %v", spec.Game, err)
		}
	}
}
