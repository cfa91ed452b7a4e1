package luckyhand

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

// handTally counts what a solved hand brings each seat. A nil one counts nothing.
type handTally struct {
	seats  []int // In the order of play, as the rest are.
	stacks []int // Before the ante.
	luck   []float64

	// settled is the hands with 0 for each die whose roll has yet to be counted.
	settled []dice.Hand
}

func newTally(state *dicepoker.State, seats []int) *handTally {
	t := &handTally{seats: seats, luck: make([]float64, len(seats)), settled: make([]dice.Hand, len(seats))}
	for _, seat := range seats {
		t.stacks = append(t.stacks, state.Player(seat).Chips+state.Player(seat).Staked)
	}
	return t
}

// countRolls adds the luck of the deal, or the reroll, that led to this spot.
func (t *handTally) countRolls(spot *solver.Spot, state *dicepoker.State) {
	if t == nil {
		return
	}
	hands := make([]dice.Hand, len(t.seats))
	for i, seat := range t.seats {
		hands[i] = state.Cup(seat).Dice
	}
	if !slices.Equal(hands, t.settled) {
		for i, luck := range spot.Luck(t.settled, hands) {
			t.luck[i] += luck
		}
	}
	t.settled = hands
}

func (t *handTally) notePlay(spot *solver.Spot, action engine.Action) {
	if t != nil && action.Name == dicepoker.Reroll {
		t.settled[spot.Actor][action.Args[dicepoker.Die]-1] = 0
	}
}

func (t *handTally) addTo(players []engine.PlayerReview, stacks []int) {
	if t == nil {
		return
	}
	for i, seat := range t.seats {
		p := &players[seat-1]
		p.SolvedHands++
		p.Net += stacks[seat-1] - t.stacks[i]
		p.Luck += t.luck[i]
		p.Par += solver.Par(len(t.seats))[i]
	}
}
