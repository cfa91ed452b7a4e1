package luckyhand

import (
	"math/rand/v2"
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// chances holds what an opponent's hand may be, as dealt and after its best reroll.
type chances struct {
	*dicepoker.Odds
	dealt, improved dicepoker.Spread
}

// loadChances builds the tables on first use, so that a cold start does not pay for them.
var loadChances = sync.OnceValue(func() *chances {
	c := &chances{Odds: dicepoker.NewOdds(faces, order)}
	c.dealt = c.Spread(dice.Hand{})
	var held []dice.Hand
	for hand := range c.Rolls(dice.Hand{}) {
		if position, _ := c.bestReroll(hand, c.dealt); position != 0 {
			hand[position-1] = 0
		}
		held = append(held, hand)
	}
	c.improved = c.Spread(held...)
	return c
})

// oddsBot bets when it expects well over an even share of the pot, and calls
// when the pot repays the price. It neither bluffs nor reads anything into a bet.
func oddsBot(view *engine.View, _ *rand.Rand) engine.Action {
	return dicepoker.Bot(view, loadChances().choose)
}

func (c *chances) choose(seat dicepoker.Seat) engine.Action {
	hand := seat.Me.Known()
	rivals := seat.Rivals(func(p *dicepoker.Player) dicepoker.Spread { return c.spreadOf(p.Seat, seat.HandMoves) })
	position, equity := c.bestReroll(hand, rivals...)
	switch {
	case seat.Phase == rerolling && position == 0:
		return engine.Action{Name: dicepoker.Keep}
	case seat.Phase == rerolling:
		return dicepoker.DieChoice(dicepoker.Reroll, position).Action
	case seat.Phase != firstBetting:
		equity = c.Equity(hand, rivals...)
	}
	margin := betMargin
	if seat.ToCall > 0 {
		margin = raiseMargin
	}
	if wager, ok := seat.Wager(); ok && equity > 1/float64(len(rivals)+1)+margin {
		return wager.Action
	}
	return seat.Stay(equity)
}

// These are how far above an even share of the pot the bot's own must be.
const (
	betMargin   = 0.02
	raiseMargin = 0.12
)

// spreadOf returns what an opponent may hold. It expects a good reroll, unless the
// opponent has kept its dice.
func (c *chances) spreadOf(seat int, moves []dicepoker.Move) dicepoker.Spread {
	for _, move := range moves {
		if move.Seat == seat && move.Action == dicepoker.Keep {
			return c.dealt
		}
	}
	return c.improved
}

// bestReroll returns the position to roll again, or 0 to keep, and the equity that gives.
func (c *chances) bestReroll(hand dice.Hand, rivals ...dicepoker.Spread) (position int, equity float64) {
	equity = c.Equity(hand, rivals...)
	for i := range hand {
		held := hand
		held[i] = 0
		if e := c.Equity(held, rivals...); e > equity+poker.Tolerance {
			position, equity = i+1, e
		}
	}
	return position, equity
}
