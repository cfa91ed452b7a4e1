package rating

import "math"

// Margin is a player's mean score less its table's.
type Margin struct {
	Mean  float64    `json:"mean"`
	CI95  [2]float64 `json:"ci95" doc:"The 95% interval of the mean."`
	Games int        `json:"games" doc:"The games that it is the mean of."`
}

// estimate is a mean, and the half-width of its 95% interval.
type estimate struct{ mean, halfWidth float64 }

func (e estimate) ci95() [2]float64 {
	return [2]float64{math.Floor(100*(e.mean-e.halfWidth)) / 100, math.Ceil(100*(e.mean+e.halfWidth))/100 + 0} // Never -0.
}

// spread is the variance of all of a field's scores, of all its margins, and of
// those against the house, which no game among agents may affect.
type spread struct{ scores, margins, houseMargins float64 }

func spreadOf(players []Tally) spread {
	var all Tally
	for _, own := range players {
		all = all.Plus(own)
	}
	// Whole numbers that differ do so by at least 1.
	scores, _ := all.Moments.variance(1, 1)
	margins, _ := all.Margins.variance(1, unitsPerPoint*unitsPerPoint)
	houseMargins, _ := all.HouseMargins.variance(1, unitsPerPoint*unitsPerPoint)
	return spread{scores, margins, houseMargins}
}

// meanScore estimates a player's mean score. The seats that a bot holds in one game count
// as one game, since they share their luck.
func (s spread) meanScore(own Tally) estimate {
	return estimate{float64(own.Score) / float64(own.Seats), own.Moments.halfWidth(own.Games, s.scores)}
}

// margin returns the margin that these moments add up to, or nil if they are empty.
func (m Moments) margin(fieldVariance float64) *Margin {
	if m.Count == 0 {
		return nil
	}
	e := estimate{float64(m.Sum) / float64(m.Count) / unitsPerPoint, m.halfWidth(m.Count, fieldVariance) / unitsPerPoint}
	return &Margin{Mean: round(e.mean, 100), CI95: e.ci95(), Games: m.Count}
}

// varianceFrom returns the variance of the difference between two means, where a share of
// their games were with each other. Nothing is kept of how their scores moved together
// there, so it assumes the worst: that one's gain was the other's loss.
func (e estimate) varianceFrom(other estimate, shared float64) float64 {
	return (e.halfWidth*e.halfWidth + other.halfWidth*other.halfWidth + 2*shared*e.halfWidth*other.halfWidth) / (z95 * z95)
}
