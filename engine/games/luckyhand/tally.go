package luckyhand

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

// handTally adds up each seat's luck and winnings over one solved hand.
type handTally struct {
	analysis *solver.Analysis

	seats  []int // In the order of play, as the rest are.
	stacks []int // Before the ante.
	hands  []dice.Hand
	luck   []float64
}

// newTally starts a tally with the luck of the deal. Nobody may have moved in the hand yet.
func newTally(analysis *solver.Analysis, state *dicepoker.State) *handTally {
	t := &handTally{analysis: analysis, seats: state.StillIn()}
	for _, seat := range t.seats {
		t.stacks = append(t.stacks, state.Player(seat).Chips+state.Player(seat).Staked)
		t.hands = append(t.hands, state.Cup(seat).Dice)
	}
	t.luck = analysis.Luck(nil, make([]dice.Hand, len(t.seats)), t.hands)
	return t
}

// countReroll adds the luck of a reroll, in which the spot's actor rolled this value for
// the die in a position.
func (t *handTally) countReroll(spot *solver.Spot, position, value int) {
	before := slices.Clone(t.hands)
	before[spot.Actor][position-1], t.hands[spot.Actor][position-1] = 0, value
	moves := slices.Concat(spot.Moves, []solver.Move{{Seat: spot.Actor, Phase: spot.Phase, Branch: solver.Reroll}})
	for i, luck := range t.analysis.Luck(moves, before, t.hands) {
		t.luck[i] += luck
	}
}

// addTo adds the finished hand to each player's totals. The stacks are every seat's after the hand.
func (t *handTally) addTo(players []engine.PlayerReview, stacks []int) {
	for i, seat := range t.seats {
		p := &players[seat-1]
		p.SolvedHands++
		p.Net += stacks[seat-1] - t.stacks[i]
		p.Luck += t.luck[i]
		p.Par += t.analysis.Par[i]
	}
}
