package luckyhand

import (
	"math/rand/v2"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

const solverName = "solver"

// solverBot draws one of its choices, by the weights that the solver gives them.
func solverBot(view *engine.View, rng *rand.Rand) engine.Action {
	return dicepoker.Bot(view, func(seat dicepoker.Seat) engine.Action {
		weights, drawn := spotOf(seat).Weights(seat.Me.Known()), rng.IntN(solver.WholeWeight)
		last := len(seat.Choices) - 1
		for _, choice := range seat.Choices[:last] {
			if drawn -= weights[indexOf(choice.Action)]; drawn < 0 {
				return choice.Action
			}
		}
		return seat.Choices[last].Action
	})
}

// Solver describes the bot against which moves are graded.
func (*game) Solver() engine.Solver {
	return engine.Solver{Bot: solverName, Seats: []int{2, solver.MaxSolvedSeats}, Options: map[string]int{"hands": 1}}
}
