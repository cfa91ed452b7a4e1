package holdem

import (
	"math/rand/v2"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

const (
	// trials is how many ways the bot deals out the rest of a hand.
	trials = 300

	// maxBetInPots is how many pots the bot bets with a hand that cannot lose.
	maxBetInPots = 2
)

// oddsBot bets more the further it is ahead, and calls when the pot repays the
// price. It never bluffs. Given a view that it cannot read, it takes the first choice.
func oddsBot(view *engine.View, rng *rand.Rand) engine.Action {
	pos, me, ok := ownSeat(view)
	if !ok {
		return view.LegalActions[0].Action
	}
	rivals := pos.likelyRivals(me)
	equity := estimateEquity(me.Cards, pos.Board, rivals, rng)

	// A bet suggests a better hand than chance. The bot counts one that is the
	// whole pot as a second hand to beat, and a smaller one as part of that.
	// The conversion stops a processor from fusing the steps, which rounds differently.
	equity -= float64(equity * (1 - equity) * min(1, float64(pos.ToCall)/float64(pos.Pot)))

	even := 1 / float64(rivals+1)
	lead := (equity - even) / (1 - even)
	if wager, ok := poker.FindWager(view.LegalActions); ok && lead > 0 {
		total := me.Bet + pos.ToCall + int(maxBetInPots*lead*float64(pos.Pot+pos.ToCall))
		if total >= wager.Min {
			return engine.Action{Name: wager.Name, Args: engine.Args{engine.Amount: min(total, wager.Max)}}
		}
	}
	return poker.CallOrFold(pos.Summary, pos.Players, me, equity)
}

// likelyRivals guesses how many opponents will stay in: half of those who have yet to
// match the bet, and all the others.
func (pos *position) likelyRivals(me player) int {
	staying, undecided := 0, 0
	for _, p := range pos.Players {
		switch {
		case p.Seat == me.Seat || !p.InHand():
		case p.Status == poker.In && p.Bet < me.Bet+pos.ToCall:
			undecided++
		default:
			staying++
		}
	}
	return max(1, staying+undecided/2)
}

// estimateEquity returns the share of a pot that some hole cards can expect
// against rivals who hold any cards at all.
func estimateEquity(hole, board []card, rivals int, rng *rand.Rand) float64 {
	own, open := setOf(hole...), setOf(board...)
	deck := (own | open).remaining()
	won := 0.0
	for range trials {
		left := deck
		draw := func(n int) (cards cardSet) {
			for range n {
				i := rng.IntN(len(left))
				left[0], left[i] = left[i], left[0]
				cards, left = cards|left[0], left[1:]
			}
			return cards
		}
		shared := open | draw(boardSize-len(board))
		mine, sharers, beaten := (shared | own).value(), 1, false
		for i := 0; i < rivals && !beaten; i++ {
			theirs := (shared | draw(holeSize)).value()
			if beaten = theirs > mine; theirs == mine {
				sharers++
			}
		}
		if !beaten {
			won += 1 / float64(sharers)
		}
	}
	return won / trials
}
