package dicepoker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// Strength returns the share of all rolls that the viewer's dice beat as they stand.
func (g *Game) Strength(view *engine.View) (float64, bool) {
	state, err := engine.StateAs[View](view)
	if err != nil || view.You == nil || *view.You < 1 || *view.You > len(state.Players) {
		return 0, false
	}
	hand := state.Players[*view.You-1].Known()
	if slices.ContainsFunc(hand[:], func(value int) bool { return value < 1 || value > g.Faces }) {
		return 0, false
	}
	g.rankRolls.Do(func() {
		g.odds = NewOdds(g.Faces, g.Order)
		g.anyRoll = g.odds.Spread(dice.Hand{})
	})
	return g.odds.Equity(hand, g.anyRoll), true
}
