package rating

import "math"

// With returns the moments with one more value.
func (m Moments) With(value int) Moments { return m.plus(momentsOf(value)) }

// Interval returns the mean of at least one value, and how far its 95% interval
// reaches each way. The field, of which the values are a part, lends some of its spread.
func (m Moments) Interval(field Moments) (mean, reach float64) {
	fieldVariance, _ := field.variance(1, 1)
	variance, freedom := m.variance(borrowedGames, fieldVariance)
	return float64(m.Sum) / float64(m.Count), student95(freedom) * math.Sqrt(variance/float64(m.Count))
}
