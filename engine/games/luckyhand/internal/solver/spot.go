// Package solver solves one hand of Lucky Hand, and holds the strategy that it found.
//
// The seats' dice are independent, so a hand is a tree of public moves, and all
// that is hidden at a node is one chance for each seat and sorted roll. Which
// position a player rerolls is left out, since the solver's says nothing.
package solver

import "github.com/parlor/parlor/engine/betting"

// Phase is a part of a hand.
type Phase uint8

// The phases, in order.
const (
	FirstBetting Phase = iota
	Rerolling
	LastBetting
	over
)

// betSize is 0 in a phase with no betting.
func (p Phase) betSize() int { return [...]int{FirstBetting: 2, LastBetting: 4, over: 0}[p] }

const (
	ante = 1

	// FullStack is the most that a seat can stake in a hand: the ante, and a raise in each round.
	FullStack = ante + 2*2 + 2*4

	maxSeats  = 6
	maxWagers = 2 // In a round.

	// MaxSolvedSeats is the largest table that is solved.
	MaxSolvedSeats = 3
)

// Branch is a move as the other seats understand it.
type Branch uint8

// The branches of a betting round, and then of the reroll.
const (
	Stay  Branch = iota // A check or call.
	Wager               // A bet or raise.
	Fold

	Keep   = Stay
	Reroll = Wager
)

// Move is one of a hand's moves.
type Move struct {
	Seat   int
	Phase  Phase
	Branch Branch
}

// Spot is what everyone can see at a decision. Its seats are those that were
// dealt in, and count from 0 in the order of play, so the button is last.
type Spot struct {
	// Players need only their Chips, Bet and Folded.
	Players []betting.Player
	Moves   []Move

	Phase       Phase
	Actor       int
	Pot, ToCall int
	CanWager    bool
}

// round is the bets and raises of a betting round, and the seat that made the latest, or -1.
type round struct{ wagers, wagerer int }

func (s *Spot) round(phase Phase) round {
	r := round{wagerer: -1}
	for _, move := range s.Moves {
		if move.Phase == phase && move.Branch == Wager {
			r = round{r.wagers + 1, move.Seat}
		}
	}
	return r
}
