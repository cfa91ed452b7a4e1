package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/gametest"
	"github.com/parlor/parlor/infra/memory"
)

// Lowest is a game in which the lowest number that only one player picks wins.
type Lowest struct{}

func (Lowest) Info() engine.Info {
	return engine.Info{
		ID: "lowest", Title: "Lowest Unique", RulesVersion: 1, MinSeats: 2, MaxSeats: 6,
		Summary: "Pick the lowest number that nobody else picks.",
		Rules:   `All pick from 1 to 3 at once, as {"action":"pick","number":2}. The lowest unshared pick wins.`,
		Scoring: "1 for the winner, if there is one.",
	}
}

func (Lowest) Start(table *engine.Table) engine.State { return &round{Picks: make([]int, table.Seats)} }

func (Lowest) NewState() engine.State { return new(round) }

func (Lowest) Describe(view *engine.View) string {
	seen, err := engine.StateAs[round](view)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("Picks by seat, with 0 for unknown: %v.", seen.Picks)
}

type round struct {
	Picks []int `json:"picks"` // By seat, and 0 until it has picked.
}

func pick(number int) engine.Action {
	return engine.Action{Name: "pick", Args: engine.Args{"number": number}}
}

func (r *round) ToAct() (seats []int) {
	for i, number := range r.Picks {
		if number == 0 {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func (r *round) Choices(int) (choices []engine.Choice) {
	for number := 1; number <= 3; number++ {
		choices = append(choices, engine.Choice{Action: pick(number), Secret: true})
	}
	return choices
}

func (r *round) Default(int) engine.Action { return pick(3) }

func (r *round) Play(table *engine.Table, seat int, action engine.Action) {
	r.Picks[seat-1] = action.Args["number"]
	if len(r.ToAct()) == 0 {
		table.Announce("picked", r)
	}
}

func (r *round) View(viewer int) any {
	seen := &round{Picks: make([]int, len(r.Picks))}
	for i, number := range r.Picks {
		if i+1 == viewer || len(r.ToAct()) == 0 {
			seen.Picks[i] = number
		}
	}
	return seen
}

func (r *round) Scores() []int {
	scores := make([]int, len(r.Picks))
	for number := 1; number <= 3; number++ {
		if first := slices.Index(r.Picks, number); first >= 0 && !slices.Contains(r.Picks[first+1:], number) {
			scores[first] = 1
			break
		}
	}
	return scores
}

func TestANewGamePassesTheSuite(t *testing.T) {
	gametest.Run(t, Lowest{}, gametest.Checks{})
}

func TestANewGamePlaysThroughTheAPI(t *testing.T) {
	parlor := client.New(start(t, memory.New(), append(games.All(), Lowest{})).URL, "")
	seating, err := parlor.Create(t.Context(), engine.Spec{
		Game: "lowest", TurnSeconds: new(2),
		Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Silent"}, {Bot: "caller"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	end, err := parlor.Table(seating.ID, seating.Tokens[0].Token).Play(t.Context(), func(context.Context, *engine.View) (engine.Move, error) {
		return engine.Move{Action: pick(2), Say: "I picked 1."}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"[2 3 3]", `Seat 1 said: "I picked 1."`, "Seat 1 scored 1 (rank 1), Seat 2 scored 0 (rank 2)"} {
		if !strings.Contains(end.Text, want) {
			t.Errorf("the final text lacks %q:\n%s", want, end.Text)
		}
	}
}
