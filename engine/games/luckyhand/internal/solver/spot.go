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

	maxSeats = 6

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

// IsSolved reports whether the hand began with few enough seats, and a full stack at each.
func (s *Spot) IsSolved() bool {
	if len(s.Players) > MaxSolvedSeats {
		return false
	}
	// The stakes are as if nobody had run short. If anybody did, they come to more than the pot.
	pot := 0
	for seat, player := range s.Players {
		stake := ante + s.fullBet(seat, FirstBetting) + s.fullBet(seat, LastBetting)
		if pot += stake; player.Chips+stake < FullStack {
			return false
		}
	}
	return pot == s.Pot
}

// fullBet is what a seat has put into a round, if it could pay for each of its moves.
func (s *Spot) fullBet(seat int, phase Phase) (bet int) {
	standing := 0
	for _, move := range s.Moves {
		if move.Phase == phase && move.Branch == Wager {
			standing += phase.betSize()
		}
		if move.Phase == phase && move.Seat == seat && move.Branch != Fold {
			bet = standing
		}
	}
	return bet
}

// history names a spot of a solved hand, with a digit for each move.
func (s *Spot) history() string {
	digits := make([]byte, len(s.Moves))
	for i, move := range s.Moves {
		digits[i] = '0' + byte(move.Branch)
	}
	return string(digits)
}
