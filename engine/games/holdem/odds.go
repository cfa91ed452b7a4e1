package holdem

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Strength returns the share of all other pairs of hole cards that the viewer's
// beat on the board as it stands, with no regard to the cards to come.
func (*game) Strength(view *engine.View) (float64, bool) {
	at, me, ok := ownSeat(view)
	if !ok {
		return 0, false
	}
	return shareBeaten(setOf(me.Cards...), setOf(at.Board...)), true
}

// shareBeaten counts a tie as a half. Cards that are alike are compared only once.
func shareBeaten(hole, board cardSet) float64 {
	known := board | hole
	mine, groups := known.value(), alikeCards(known, board)
	halves, hands := 0, 0
	compare := func(theirs cardSet, ways int) {
		hands += ways
		halves += ways * (1 + cmp.Compare(mine, (board|theirs).value()))
	}
	for i, first := range groups {
		count := bits.OnesCount64(uint64(first))
		if count > 1 {
			compare(first.lowest()|(first&^first.lowest()).lowest(), count*(count-1)/2)
		}
		for _, second := range groups[:i] {
			compare(first.lowest()|second.lowest(), count*bits.OnesCount64(uint64(second)))
		}
	}
	return float64(halves) / float64(2*hands)
}

// alikeCards groups the cards that are not known by what they can make with a
// board: by rank alone, but for a suit of which the board has enough for a flush.
func alikeCards(known, board cardSet) []cardSet {
	var groups [2 * len(rankLetters)]cardSet
	for c := card(1); c <= deckSize; c++ {
		at := c.rank()
		if rankSet(board>>(16*c.suit())&allRanks).size() >= 5-holeSize {
			at += len(rankLetters)
		}
		groups[at] |= setOf(c) &^ known
	}
	return slices.DeleteFunc(groups[:], func(group cardSet) bool { return group == 0 })
}

func (s cardSet) lowest() cardSet { return s & -s }

const (
	// trials is how many ways the bot deals out the rest of a hand.
	trials = 300

	// boldness is how many pots the bot bets with a hand that cannot lose.
	boldness = 2
)

// oddsBot bets more the further it is ahead, and calls when the pot repays the
// price. It never bluffs. Given a view that it cannot read, it takes the first choice.
func oddsBot(view *engine.View, rng *rand.Rand) engine.Action {
	at, me, ok := ownSeat(view)
	if !ok {
		return view.LegalActions[0].Action
	}
	rivals := at.likelyRivals(me)
	equity := estimateEquity(me.Cards, at.Board, rivals, rng)

	// A bet suggests a better hand than chance. The bot counts one that is the
	// whole pot as a second hand to beat, and a smaller one as part of that.
	// The conversion stops a processor from fusing the steps, which rounds differently.
	equity -= float64(equity * (1 - equity) * min(1, float64(at.ToCall)/float64(at.Pot)))

	even := 1 / float64(rivals+1)
	lead := (equity - even) / (1 - even)
	if wager, ok := poker.Wager(view.LegalActions); ok && lead > 0 {
		total := me.Bet + at.ToCall + int(boldness*lead*float64(at.Pot+at.ToCall))
		if total >= wager.Min {
			return engine.Action{Name: wager.Name, Args: engine.Args{engine.Amount: min(total, wager.Max)}}
		}
	}
	return poker.Stay(at.Standing, at.Players, me, equity)
}

// likelyRivals expects half of those who have yet to match the bet to fold.
func (at *position) likelyRivals(me player) int {
	staying, undecided := 0, 0
	for _, p := range at.Players {
		switch {
		case p.Seat == me.Seat || !p.Contending():
		case p.Status == poker.In && p.Bet < me.Bet+at.ToCall:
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
	deck := (own | open).others()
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
