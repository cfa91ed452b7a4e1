package dicepoker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// Strength returns the share of all rolls that the viewer's dice beat as they stand. It
// reports false if the viewer has no dice.
func (g *Game) Strength(view *engine.View) (float64, bool) {
	seat, ok := seatOf(view)
	if !ok {
		return 0, false
	}
	hand := seat.Me.Known()
	if slices.ContainsFunc(hand[:], func(value int) bool { return value < 1 || value > g.Faces }) {
		return 0, false
	}
	g.oddsOnce.Do(func() {
		g.odds = NewOdds(g.Faces, g.Order)
		g.anyRoll = g.odds.Spread(dice.Hand{})
	})
	return g.odds.Equity(hand, g.anyRoll), true
}
