package liarsdice

import (
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

var (
	now       = time.Unix(0, 0)
	challenge = engine.Action{Name: "challenge"}
)

// testTable is a session that a test plays move by move.
type testTable struct {
	*engine.Session
	t     *testing.T
	steps []engine.RawStep
}

// rolled starts a game with a seat for each of the first round's cups.
func rolled(t *testing.T, wildOnes int, cups ...[]int) *testTable {
	spec := engine.Spec{Options: map[string]int{"dice": len(cups[0]), "wild_ones": wildOnes}, Dice: map[string]int{}}
	for seat, cup := range cups {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: string(rune('A' + seat))})
		for die, value := range cup {
			spec.Dice[label(1, seat+1, die+1)] = value
		}
	}
	session, steps, err := engine.Create(New(), spec, engine.Origin{Seed: "parlor"}, now)
	if err != nil {
		t.Fatal(err)
	}
	return &testTable{session, t, steps}
}

func (tb *testTable) mover() int { return tb.View(engine.Spectator).ToAct[0] }

// play makes each move for whoever is to act.
func (tb *testTable) play(actions ...engine.Action) {
	tb.t.Helper()
	for _, action := range actions {
		session, steps, err := tb.Act(tb.mover(), engine.Move{Action: action}, tb.Turn(), now)
		if err != nil {
			tb.t.Fatal(err)
		}
		tb.Session, tb.steps = session, append(tb.steps, steps...)
	}
}

// refusal returns "" if the move would be accepted.
func (tb *testTable) refusal(action engine.Action) string {
	if _, _, err := tb.Act(tb.mover(), engine.Move{Action: action}, tb.Turn(), now); err != nil {
		return err.Error()
	}
	return ""
}

func (tb *testTable) seenBy(viewer int) *view { return tb.View(viewer).State.(*view) }

func (tb *testTable) publicSteps() (steps []engine.Step) {
	for _, raw := range tb.steps {
		steps = append(steps, tb.Show(raw, engine.Spectator))
	}
	return steps
}
