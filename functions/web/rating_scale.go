package web

import (
	"fmt"
	"math"
)

const (
	anchorRating = 1000

	// mostTicks is how many labels fit on a phone.
	mostTicks = 6
)

// ratingScale is the axis that all of a table's intervals share.
type ratingScale struct {
	low, high, step float64
	hasAnchor       bool
}

// Scale returns an axis that holds every interval. An axis of ratings has a tick at the anchor, and one on each side.
func (t ratingTable) Scale() ratingScale {
	origin, step, growth := float64(anchorRating), 25.0, []float64{2}
	low, high := origin-1, origin+1
	if t.ByMean() {
		origin, step, growth = 0, 0.01, []float64{2, 2.5, 2}
		low, high = t.Rows[0].Value-step, t.Rows[0].Value+step
	}
	for _, row := range t.Rows {
		low, high = min(low, row.Low), max(high, row.High)
	}
	for i := 0; ; i++ {
		below, above := math.Ceil((origin-low)/step), math.Ceil((high-origin)/step)
		if below+above < mostTicks {
			return ratingScale{origin - below*step, origin + above*step, step, !t.ByMean()}
		}
		step *= growth[i%len(growth)]
	}
}

// At is a place along the axis. It is an SVG length, since a page may have no style attribute.
func (s ratingScale) At(value float64) string {
	return fmt.Sprintf("%.2f%%", 100*(value-s.low)/(s.high-s.low))
}

type ratingTick struct {
	Value    float64
	Label    string
	IsAnchor bool
}

func (s ratingScale) Ticks() (ticks []ratingTick) {
	for value := s.low; value < s.high+s.step/2; value += s.step {
		hundredths := int64(math.Round(100 * value)) // Steps of a tenth do not add up exactly.
		ticks = append(ticks, ratingTick{value, fmt.Sprint(float64(hundredths) / 100), s.hasAnchor && value == anchorRating})
	}
	return ticks
}
