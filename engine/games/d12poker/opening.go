package d12poker

import (
	"math"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// opening is the facts of the "opening" step.
type opening struct {
	Rounds [][]openRoll `json:"rounds"`
	Button int          `json:"button"`
}

type openRoll struct {
	Seat  int `json:"seat"`
	Value int `json:"value"`
}

// rollForButton has every seat roll in the open, and those tied for highest roll again.
func rollForButton(table *engine.Table) int {
	seats := make([]int, table.Seats)
	for i := range seats {
		seats[i] = i + 1
	}
	var step opening
	for len(seats) > 1 {
		rolls, highest := make([]openRoll, len(seats)), 0
		for i, seat := range seats {
			rolls[i] = openRoll{seat, table.Roll(poker.Label(openingLabel, len(step.Rounds)+1, seat, ""), faces)}
			highest = max(highest, rolls[i].Value)
		}
		step.Rounds = append(step.Rounds, rolls)
		seats = seats[:0]
		for _, roll := range rolls {
			if roll.Value == highest {
				seats = append(seats, roll.Seat)
			}
		}
	}
	step.Button = seats[0]
	table.Announce("opening", step)
	return step.Button
}

// isOpeningRoll reports whether a label names a roll for the first button. Any round will
// do, since there is no bound on ties.
func isOpeningRoll(label string, seats, _ int) bool {
	rest, ok := poker.ParseLabel(label, openingLabel, math.MaxInt, seats)
	return ok && rest == ""
}
