package rating

import (
	"math"
)

// Moments add up scores, so that their spread is known. A tally that was stored
// without them has more Seats than they count.
type Moments struct {
	Count   int     `json:"count"`
	Sum     int     `json:"sum"`
	Squares float64 `json:"squares"` // A whole number, but one that could overflow an int.
}

func momentsOf(score int) Moments {
	return Moments{Count: 1, Sum: score, Squares: float64(score) * float64(score)}
}

// With returns the moments with one more value.
func (m Moments) With(value int) Moments { return m.plus(momentsOf(value)) }

func (m Moments) plus(other Moments) Moments {
	return Moments{Count: m.Count + other.Count, Sum: m.Sum + other.Sum, Squares: m.Squares + other.Squares}
}

// variance returns the scores' variance, and its degrees of freedom. It pools them with
// some borrowed scores, which are taken to have theirVariance.
func (m Moments) variance(borrowed, theirVariance float64) (variance, freedom float64) {
	count := float64(max(m.Count, 1))
	deviations := max(0, m.Squares-float64(m.Sum)*float64(m.Sum)/count)
	freedom = count - 1 + borrowed
	return (deviations + borrowed*theirVariance) / freedom, freedom
}

// borrowedGames is how many games' worth of the whole field's spread each player
// starts with, so that equal scores do not pass for certainty.
const borrowedGames = 2

// Interval returns the mean of at least one value, and the half-width of its 95% interval.
// The field is all the values of which these are a part. Some of its variance is pooled
// with theirs.
func (m Moments) Interval(field Moments) (mean, halfWidth float64) {
	fieldVariance, _ := field.variance(1, 1)
	variance, freedom := m.variance(borrowedGames, fieldVariance)
	return float64(m.Sum) / float64(m.Count), student95(freedom) * math.Sqrt(variance/float64(m.Count))
}

// halfWidth returns the half-width of the 95% interval for the mean of so many games,
// which vary as these moments do.
func (m Moments) halfWidth(games int, fieldVariance float64) float64 {
	variance, freedom := m.variance(borrowedGames, fieldVariance)
	if games < settledGames {
		variance = max(variance, fieldVariance) // It may not have met the rarer results yet.
	}
	return student95(freedom) * math.Sqrt(variance/float64(games))
}

// student95 returns Student's t for a 95% interval, to within 1% from two degrees of
// freedom up. A statistics library would add to every Lambda's cold start for this one
// number.
func student95(freedom float64) float64 {
	return z95 + (2.372+(2.823+(2.556+1.59/freedom)/freedom)/freedom)/freedom
}
