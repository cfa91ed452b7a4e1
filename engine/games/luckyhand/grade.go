package luckyhand

import (
	"fmt"
	"math"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

// These are the least losses, in chips, that earn a mark. A whole ante is a blunder.
const (
	mistakeLoss = 0.25
	blunderLoss = 1
)

// rareChance is the least chance with which the solver must play as a rival did, for that
// play to say what the rival holds. Below it, only noise from solving and rounding is
// left.
const rareChance = 0.001

// grade judges an action from what its seat could see.
func grade(seat dicepoker.Seat, spot *solver.Spot, action engine.Action, solverSeats []int) engine.Decision {
	d := engine.Decision{Hand: seat.Hand, Phase: seat.Phase}
	analysis := spot.Analysis()
	if analysis == nil {
		d.Ungraded = whyUnsolved(spot)
		return d
	}
	weights := spot.Weights(seat.Me.Known())
	values, isReached := analysis.Values(spot, seat.Me.Known())
	isReached = isReached && !hasUnreadableRival(seat, analysis.Chances(spot), solverSeats)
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
		d.Ungraded = "The solver all but never plays as the others did here, so it cannot say what they hold."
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

// hasUnreadableRival reports whether some rival has played as the solver almost never
// does. Seats that the solver itself played do not count, since even its rarest play is
// read exactly.
func hasUnreadableRival(seat dicepoker.Seat, chances []float64, solverSeats []int) bool {
	for i, rival := range dealtIn(seat.View) {
		if rival != seat.Me.Seat && chances[i] < rareChance && !slices.Contains(solverSeats, rival) {
			return true
		}
	}
	return false
}

func whyUnsolved(spot *solver.Spot) string {
	switch seats := len(spot.Players); {
	case seats > solver.MaxSolvedSeats:
		return fmt.Sprintf("A hand with more than %d players is not solved.", solver.MaxSolvedSeats)
	case seats == 2:
		return fmt.Sprintf("A hand that both players begin with fewer than %d chips is not solved.", solver.FullStack)
	}
	return fmt.Sprintf("A hand that one of %d players begins with fewer than %d chips is not solved.", solver.MaxSolvedSeats, solver.FullStack)
}
