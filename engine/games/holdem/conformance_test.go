package holdem_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/holdem"
	"github.com/parlor/parlor/engine/games/internal/dicepokertest"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, holdem.New(), gametest.Checks{
		Options: []map[string]int{
			{"chips": 30, "hands": 2},
			{"chips": 7, "hands": 3, "small_blind": 5, "big_blind": 4},
			{"chips": 1},
			{"chips": 1000, "hands": 8},
		},
		KnownRolls: knownCards,
		Invariant:  dicepokertest.Checks().Invariant,
	})
}

// knownCards gives a seat its own cards, and everyone the board as far as the
// streets have come, and the cards of those who were at a showdown.
func knownCards(steps []engine.Step, viewer int) []string {
	known, hand := []string{fmt.Sprintf("h*/s%d/*", viewer)}, 1
	for _, step := range steps {
		if step.Kind != "board" && step.Kind != "hand" {
			continue
		}
		var facts struct {
			Phase string
			Shown []struct{ Seat int }
		}
		if err := json.Unmarshal(step.Facts, &facts); err != nil {
			panic(err)
		}
		if step.Kind == "board" {
			known = append(known, fmt.Sprintf("h%d/b%s", hand, map[string]string{"flop": "[1-3]", "turn": "4", "river": "5"}[facts.Phase]))
			continue
		}
		for _, shown := range facts.Shown {
			known = append(known, fmt.Sprintf("h%d/s%d/*", hand, shown.Seat))
		}
		hand++
	}
	return known
}
