package luckyhand

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

// spotOf puts a seat's view of its decision into the solver's terms.
func spotOf(seat dicepoker.Seat) *solver.Spot {
	order := dealtIn(seat.View)
	spot := &solver.Spot{Phase: phaseOf(seat.Phase), Actor: slices.Index(order, seat.Me.Seat), Pot: seat.Pot, ToCall: seat.ToCall}
	_, spot.CanWager = seat.Wager()
	for _, number := range order {
		p := seat.Players[number-1]
		spot.Players = append(spot.Players, betting.Player{Chips: p.Chips, Bet: p.Bet, Folded: p.Status == poker.Folded})
	}
	for _, move := range seat.HandMoves {
		spot.Moves = append(spot.Moves, solver.Move{Seat: slices.Index(order, move.Seat), Phase: phaseOf(move.Phase), Branch: branchOf(move.Action)})
	}
	return spot
}

// dealtIn lists the seats of the present hand in the order of play, which ends with the button.
func dealtIn(view *dicepoker.View) (seats []int) {
	for i := range view.Players {
		if p := view.Players[(view.Button+i)%len(view.Players)]; p.Status != poker.Out {
			seats = append(seats, p.Seat)
		}
	}
	return seats
}

func phaseOf(name string) solver.Phase {
	switch name {
	case firstBetting:
		return solver.FirstBetting
	case rerolling:
		return solver.Rerolling
	}
	return solver.LastBetting
}

func branchOf(action string) solver.Branch {
	switch action {
	case betting.Bet, betting.Raise:
		return solver.Wager
	case betting.Fold:
		return solver.Fold
	case dicepoker.Reroll:
		return solver.Reroll
	}
	return solver.Stay
}

// indexOf returns an action's place among a spot's weights and values.
func indexOf(action engine.Action) int {
	if action.Name == dicepoker.Reroll {
		return action.Args[dicepoker.Die]
	}
	return int(branchOf(action.Name))
}
