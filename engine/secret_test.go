package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

// coin is a simultaneous game whose secret is the action's name.
type coin struct{ Waiting []int }

func (*coin) Info() engine.Info                { return engine.Info{ID: "coin", MinSeats: 2, MaxSeats: 2} }
func (*coin) Start(*engine.Table) engine.State { return &coin{Waiting: []int{1, 2}} }
func (*coin) NewState() engine.State           { return new(coin) }
func (*coin) Describe(*engine.View) string     { return "" }
func (c *coin) ToAct() []int                   { return c.Waiting }
func (*coin) Default(int) engine.Action        { return engine.Action{Name: "heads"} }
func (*coin) View(int) any                     { return struct{}{} }
func (*coin) Scores() []int                    { return []int{0, 0} }

func (*coin) Choices(int) []engine.Choice {
	return []engine.Choice{{Action: engine.Action{Name: "heads"}, Secret: true}, {Action: engine.Action{Name: "tails"}, Secret: true}}
}

func (c *coin) Play(_ *engine.Table, seat int, _ engine.Action) {
	c.Waiting = slices.DeleteFunc(c.Waiting, func(other int) bool { return other == seat })
}

func TestASecretChoiceAmongSeveralNamesHidesItsName(t *testing.T) {
	now := time.Now()
	session, _, err := engine.Create(new(coin), engine.Spec{Seats: []engine.SeatSpec{{Name: "a"}, {Name: "b"}}}, engine.Origin{}, now)
	if err != nil {
		t.Fatal(err)
	}
	session, steps, err := session.Act(1, engine.Move{Action: engine.Action{Name: "tails"}}, 1, now)
	if err != nil {
		t.Fatal(err)
	}
	for viewer, want := range []string{"secret", "tails", "secret"} {
		if got := session.Show(steps[0], viewer).Action.Name; got != want {
			t.Errorf("viewer %d sees %q, want %q", viewer, got, want)
		}
	}
}
