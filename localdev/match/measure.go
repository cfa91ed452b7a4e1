package match

import (
	"github.com/parlor/parlor/engine"
)

// measure is what a player's mean is the mean of.
type measure string

const (
	lessTableMean measure = "score_less_table_mean"
	ownScore      measure = "own_score"
	parLessLoss   measure = "par_less_loss" // An exam's.
)

// measureOf chooses the measure for a kind of score. The table's mean is subtracted only
// in a zero-sum game without teams. Elsewhere that would cancel what all sides gain
// together, and make a small team's win count for more.
func measureOf(kind engine.ScoreKind) measure {
	if kind.ZeroSum && !kind.Teams {
		return lessTableMean
	}
	return ownScore
}

// of returns what a seat won, times the number of seats, which keeps it whole.
func (m measure) of(game outcome, seat seatOutcome) float64 {
	won := seat.Score * len(game.Seats)
	if m == lessTableMean {
		won -= game.total()
	}
	return float64(won)
}
