package d12poker_test

import (
	"testing"

	"github.com/parlor/parlor/engine/games/d12poker"
	"github.com/parlor/parlor/engine/games/internal/dicepokertest"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, d12poker.New(), dicepokertest.Checks(
		map[string]int{"chips": 30, "hands": 3},
		map[string]int{"chips": 1},
		map[string]int{"chips": 7, "ante": 3},
		map[string]int{"chips": 1000, "hands": 8},
	))
}
