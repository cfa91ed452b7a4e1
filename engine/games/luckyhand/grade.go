package luckyhand

import (
	"fmt"
	"math"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

// These are the least losses, in chips, that earn a mark. A whole ante is a blunder.
const (
	mistakeLoss = 0.25
	blunderLoss = 1
)

// grade judges an action from what its seat could see.
func grade(seat dicepoker.Seat, spot *solver.Spot, action engine.Action) engine.Decision {
	d := engine.Decision{Hand: seat.Hand, Phase: seat.Phase}
	if !spot.IsSolved() {
		d.Ungraded = whyUnsolved(spot)
		return d
	}
	weights := spot.Weights(seat.Me.Known())
	values, isReached := spot.Values(seat.Me.Known())
	best := math.Inf(-1)
	for _, choice := range seat.Choices {
		at := indexOf(choice.Action)
		graded := engine.GradedChoice{Action: choice.Action, Probability: float64(weights[at]) / solver.WholeWeight}
		if isReached {
			graded.Value, best = &values[at], max(best, values[at])
		}
		d.Choices = append(d.Choices, graded)
	}
	if !isReached {
		d.Ungraded = "The solver never plays as the others did here, so it cannot say what they hold."
		return d
	}
	switch d.Loss = new(best - values[indexOf(action)]); {
	case *d.Loss >= blunderLoss:
		d.Mark = engine.Blunder
	case *d.Loss >= mistakeLoss:
		d.Mark = engine.Mistake
	}
	return d
}

func whyUnsolved(spot *solver.Spot) string {
	if len(spot.Players) > solver.MaxSolvedSeats {
		return fmt.Sprintf("A hand with more than %d players is not solved.", solver.MaxSolvedSeats)
	}
	return fmt.Sprintf("A hand that someone begins with fewer than %d chips is not solved.", solver.FullStack)
}
