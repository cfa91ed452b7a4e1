package dicepoker_test

import (
	"math"
	"testing"

	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

func TestEquityIsTheShareOverEveryShowdown(t *testing.T) {
	const order = dice.ByTotal
	odds := dicepoker.NewOdds(6, order)
	mine, first, second := dice.Hand{4, 0, 5}, dice.Hand{0, 0, 4}, dice.Hand{}
	won, showdowns := 0.0, 0.0
	for a := range odds.Rolls(mine) {
		for b := range odds.Rolls(first) {
			for c := range odds.Rolls(second) {
				showdowns++
				strengths := []int{order.Strength(a), order.Strength(b), order.Strength(c)}
				won += shareOfFirst(strengths)
			}
		}
	}
	got := odds.Equity(mine, odds.Spread(first), odds.Spread(second))
	if showdowns != 6*36*216 || math.Abs(got-won/showdowns) > poker.Tolerance {
		t.Errorf("equity is %v, but %v showdowns give %v", got, showdowns, won/showdowns)
	}
}

func shareOfFirst(strengths []int) float64 {
	winners := 0.0
	for _, strength := range strengths {
		if strength > strengths[0] {
			return 0
		}
		if strength == strengths[0] {
			winners++
		}
	}
	return 1 / winners
}
