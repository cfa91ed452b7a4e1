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

// FitMeans is Fit for a game in which all sides can gain. It ranks by mean score,
// and gives each mean an interval.
func FitMeans(tallies []Tally, anchor Player) []Rating {
	var field Moments
	own := map[Player]Tally{}
	for _, t := range tallies {
		if t.A == t.B {
			own[t.A], field = t, field.plus(t.Moments)
		}
	}
	fieldVariance, _ := field.variance(1, 1) // Whole numbers that differ do so by at least 1.
	ratings := Fit(tallies, anchor)
	for i := range ratings {
		r, t := &ratings[i], own[ratings[i].Player]
		variance, freedom := t.Moments.variance(borrowedGames, fieldVariance)
		if r.Provisional = t.Games < settledGames; r.Provisional {
			variance = max(variance, fieldVariance) // It may not have met the rarer results yet.
		}
		// The seats that a bot holds in one game share their luck, so they count as one.
		mean, margin := float64(t.Score)/float64(t.Seats), student95(freedom)*math.Sqrt(variance/float64(t.Games))
		r.MeanScoreCI95 = [2]float64{math.Floor(100*(mean-margin)) / 100, math.Ceil(100*(mean+margin)) / 100}
	}
	return ByMeanScore.Rank(ratings)
}

// student95 is within 1% of Student's t from two degrees of freedom up. A
// statistics library would add to every Lambda's cold start for this one number.
func student95(freedom float64) float64 {
	return z95 + (2.372+(2.823+(2.556+1.59/freedom)/freedom)/freedom)/freedom
}
