package dicepoker

import (
	"strconv"

	"github.com/parlor/parlor/engine/games/internal/poker"
)

// dieLabel names the roll that deals a seat the die in a position, as in "h3/s2/d1".
func dieLabel(hand, seat, die int) string {
	return poker.Label("h", hand, seat, "/d"+strconv.Itoa(die))
}

// RerollLabel names the roll that replaces one of a seat's dice, as in "h3/s2/reroll".
func RerollLabel(hand, seat int) string { return poker.Label("h", hand, seat, "/reroll") }

// Sides returns the size of the die that a label rolls, or 0 if there is no such roll.
func (g *Game) Sides(label string, seats int, options map[string]int) int {
	hands := options["hands"]
	roll, ok := poker.ParseLabel(label, "h", hands, seats)
	if ok && (roll == "/d1" || roll == "/d2" || roll == "/d3") || g.OwnRoll(label, seats, hands) {
		return g.Faces
	}
	return 0
}
