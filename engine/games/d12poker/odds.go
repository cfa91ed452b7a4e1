package d12poker

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// chances holds what a hand may be, by the higher and the lower of the dice
// that it shows. A die that is not showing counts as 0.
type chances struct {
	*dicepoker.Odds
	showing [faces + 1][faces + 1]dicepoker.Spread
}

// loadChances builds the tables on first use, so that a cold start does not pay for them.
var loadChances = sync.OnceValue(func() *chances {
	c := &chances{Odds: dicepoker.NewOdds(faces, order)}
	for high := range faces + 1 {
		for low := range high + 1 {
			c.showing[high][low] = c.Spread(dice.Hand{high, low})
		}
	}
	return c
})

// oddsBot bets more the further it is ahead, and calls when the pot repays the
// price. It never bluffs, and shows the dice that make it look weakest.
func oddsBot(view *engine.View, _ *rand.Rand) engine.Action {
	return dicepoker.Bot(view, loadChances().choose)
}

func (c *chances) choose(seat dicepoker.Seat) engine.Action {
	if seat.Choices[0].Name == dicepoker.Reveal {
		return c.weakestReveal(seat)
	}
	rivals := seat.Rivals(c.spreadOf)
	equity := c.Equity(seat.Me.Known(), rivals...)

	// A bet suggests a better hand than chance. The bot counts one that is the
	// whole pot as a second hand to beat, and a smaller one as part of that.
	equity = math.Pow(equity, 1+float64(seat.ToCall)/float64(seat.Pot))

	even := 1 / float64(len(rivals)+1)
	lead := (equity - even) / (1 - even)
	if wager, ok := seat.Wager(); ok && lead > 0 {
		total := seat.Me.Bet + seat.ToCall + int(maxBetInPots*lead*lead*float64(seat.Pot+seat.ToCall))
		if total >= wager.Min {
			return engine.Action{Name: wager.Name, Args: engine.Args{engine.Amount: min(total, wager.Max)}}
		}
	}
	return seat.Stay(equity)
}

// maxBetInPots is how many pots the bot bets with a hand that cannot lose.
const maxBetInPots = 4

func (c *chances) spreadOf(p *dicepoker.Player) dicepoker.Spread {
	high, low, _ := p.Known().Descending()
	return c.showing[high][low]
}

// weakestReveal picks the die to show that makes the hand look weakest to opponents.
func (c *chances) weakestReveal(seat dicepoker.Seat) engine.Action {
	hand := seat.Me.Known()
	best, least := seat.Choices[0].Action, math.Inf(1)
	for _, choice := range seat.Choices {
		showing := dice.Hand{hand[choice.Args[dicepoker.Die]-1]}
		for i, position := range seat.Me.Revealed {
			showing[i+1] = hand[position-1]
		}
		if looks := c.Equity(showing, c.showing[0][0]); looks < least-poker.Tolerance {
			best, least = choice.Action, looks
		}
	}
	return best
}
