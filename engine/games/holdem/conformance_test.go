package holdem_test

import (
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
		},
		HiddenRolls: func([]engine.Step, int) []string { return nil },
		Invariant:   dicepokertest.Checks().Invariant,
	})
}
