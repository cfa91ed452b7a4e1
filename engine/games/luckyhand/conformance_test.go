package luckyhand_test

import (
	"testing"

	"github.com/parlor/parlor/engine/games/internal/dicepokertest"
	"github.com/parlor/parlor/engine/games/luckyhand"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, luckyhand.New(), dicepokertest.Checks(
		map[string]int{"chips": 9, "hands": 3},
		map[string]int{"chips": 1},
		map[string]int{"chips": 4},
		map[string]int{"hands": 8},
	))
}
