package rating

import "math"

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

func (m Moments) plus(other Moments) Moments {
	return Moments{Count: m.Count + other.Count, Sum: m.Sum + other.Sum, Squares: m.Squares + other.Squares}
}

// variance also counts some scores that are taken to vary by a given amount.
func (m Moments) variance(borrowed, theirVariance float64) (variance, freedom float64) {
	count := float64(max(m.Count, 1))
	deviations := max(0, m.Squares-float64(m.Sum)*float64(m.Sum)/count)
	freedom = count - 1 + borrowed
	return (deviations + borrowed*theirVariance) / freedom, freedom
}

// borrowedGames is how many games' worth of the whole field's spread each player
// starts with, so that equal scores do not pass for certainty.
const borrowedGames = 2

// Margin is a player's mean score less its table's.
type Margin struct {
	Mean  float64    `json:"mean"`
	CI95  [2]float64 `json:"ci95" doc:"The 95% interval of the mean."`
	Games int        `json:"games" doc:"The games that it is the mean of."`
}

// estimate is a mean, and how far its 95% interval reaches each way.
type estimate struct{ mean, reach float64 }

func (e estimate) ci95() [2]float64 {
	return [2]float64{math.Floor(100*(e.mean-e.reach)) / 100, math.Ceil(100*(e.mean+e.reach))/100 + 0} // Never -0.
}

// reach is that of the mean of some games, whose spread these moments show.
func (m Moments) reach(games int, fieldVariance float64) float64 {
	variance, freedom := m.variance(borrowedGames, fieldVariance)
	if games < settledGames {
		variance = max(variance, fieldVariance) // It may not have met the rarer results yet.
	}
	return student95(freedom) * math.Sqrt(variance/float64(games))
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

// meanScore counts the seats that a bot holds in one game as one, since they share their luck.
func (s spread) meanScore(own Tally) estimate {
	return estimate{float64(own.Score) / float64(own.Seats), own.Moments.reach(own.Games, s.scores)}
}

func (m Moments) margin(fieldVariance float64) *Margin {
	if m.Count == 0 {
		return nil
	}
	e := estimate{float64(m.Sum) / float64(m.Count) / unitsPerPoint, m.reach(m.Count, fieldVariance) / unitsPerPoint}
	return &Margin{Mean: round(e.mean, 100), CI95: e.ci95(), Games: m.Count}
}

// varianceFrom is that of the difference between two means, where a share of
// their games were with each other. Nothing is kept of how their scores moved
// together there, so it assumes the worst: that one's gain was the other's loss.
func (e estimate) varianceFrom(other estimate, shared float64) float64 {
	return (e.reach*e.reach + other.reach*other.reach + 2*shared*e.reach*other.reach) / (z95 * z95)
}

// student95 is within 1% of Student's t from two degrees of freedom up. A
// statistics library would add to every Lambda's cold start for this one number.
func student95(freedom float64) float64 {
	return z95 + (2.372+(2.823+(2.556+1.59/freedom)/freedom)/freedom)/freedom
}
