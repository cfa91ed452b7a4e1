package rating

import (
	"cmp"
	"math"
	"slices"
)

// Rating is a player's standing in one version of one game.
type Rating struct {
	Player
	Rank        int        `json:"rank"`
	Rating      float64    `json:"rating" doc:"On the Elo scale, with the anchor at 1000: 400 points are odds of 10 to 1 of finishing ahead."`
	CI95        [2]float64 `json:"ci95" doc:"The 95% interval of the rating."`
	Games       int        `json:"games"`
	MeanScore   float64    `json:"mean_score"`
	Provisional bool       `json:"provisional" doc:"Fewer than 30 games or, where the rating ranks, an interval wider than 150 each way."`

	MeanScoreCI95 [2]float64 `json:"mean_score_ci95,omitzero" doc:"The 95% interval of the mean score, where that is what ranks."`
}

const (
	anchorRating = 1000
	eloPerLogit  = 400 / math.Ln10
	z95          = 1.959964

	settledGames  = 30
	settledMargin = 150
)

// Fit rates everyone in the tallies against the anchor, best first.
func Fit(tallies []Tally, anchor Player) []Rating {
	// Floating-point sums depend on their order, so that is fixed first.
	tallies = slices.SortedFunc(slices.Values(tallies), func(a, b Tally) int {
		return cmp.Or(comparePlayers(a.A, b.A), comparePlayers(a.B, b.B))
	})
	model, index := newModel(tallies, anchor)
	model.fit()

	ratings := []Rating{}
	for _, own := range tallies {
		if own.A != own.B {
			continue
		}
		value := anchorRating + eloPerLogit*model.strength[index[own.A]]
		margin := z95 * eloPerLogit * math.Sqrt(model.variance(index[own.A]))
		ratings = append(ratings, Rating{
			Player: own.A, Rating: round(value, 10), CI95: [2]float64{round(value-margin, 10), round(value+margin, 10)},
			Games: own.Games, MeanScore: round(float64(own.Score)/float64(own.Seats), 100),
			Provisional: own.A != anchor && (own.Games < settledGames || margin > settledMargin),
		})
	}
	return ByRating.Rank(ratings)
}

// Basis is the field of a Rating by which a leaderboard is ranked.
type Basis string

// Where all sides can gain, a rating would reward spite, so the mean score ranks.
const (
	ByRating    Basis = "rating"
	ByMeanScore Basis = "mean_score"
)

// Of returns the figure that ranks a player, and its 95% interval.
func (b Basis) Of(r Rating) (value float64, ci95 [2]float64) {
	if b == ByMeanScore {
		return r.MeanScore, r.MeanScoreCI95
	}
	return r.Rating, r.CI95
}

// Rank puts ratings in order, best first, and numbers them. Equal ones share a rank.
func (b Basis) Rank(ratings []Rating) []Rating {
	compare := func(x, y Rating) int {
		first, _ := b.Of(x)
		second, _ := b.Of(y)
		return cmp.Compare(second, first)
	}
	slices.SortStableFunc(ratings, compare)
	for i := range ratings {
		if ratings[i].Rank = i + 1; i > 0 && compare(ratings[i], ratings[i-1]) == 0 {
			ratings[i].Rank = ratings[i-1].Rank
		}
	}
	return ratings
}

// Ranked is ByRating.Rank.
func Ranked(ratings []Rating) []Rating { return ByRating.Rank(ratings) }

func round(value, parts float64) float64 { return math.Round(value*parts) / parts }
