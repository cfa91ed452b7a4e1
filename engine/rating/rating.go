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
	Provisional bool       `json:"provisional" doc:"It has too few games against the anchor or settled players, and so comes after all those that have enough."`

	MeanScoreCI95 [2]float64 `json:"mean_score_ci95,omitzero" doc:"The 95% interval of the mean score, where that is what ranks."`

	Margin      *Margin  `json:"margin" doc:"Its score less the table's mean, or null if that is known of no game."`
	HouseMargin *Margin  `json:"house_margin" doc:"The same, at tables where every other seat was a house bot's, or null."`
	AheadOfNext *float64 `json:"ahead_of_next" doc:"The chance that it is truly better than the row below. Null on the last row, and until it is known."`
}

const (
	anchorRating = 1000
	eloPerLogit  = 400 / math.Ln10
	z95          = 1.959964
)

// Fit rates everyone in the tallies against the anchor, in the order of ByRating.Rank.
func Fit(tallies []Tally, anchor Player) []Rating {
	return fieldOf(tallies).Fit(anchor, ByRating, nil).Ratings()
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

func (b Basis) compare(x, y Rating) int {
	first, _ := b.Of(x)
	second, _ := b.Of(y)
	return cmp.Or(falseFirst(x.Provisional, y.Provisional), cmp.Compare(second, first))
}

// Rank puts ratings in order and numbers them: the settled, best first, and then
// the provisional. Equal ones share a rank.
func (b Basis) Rank(ratings []Rating) []Rating {
	slices.SortStableFunc(ratings, b.compare)
	return b.number(ratings)
}

// number sets the ranks of ratings that are in order, and returns them.
func (b Basis) number(ratings []Rating) []Rating {
	for i := range ratings {
		if ratings[i].Rank = i + 1; i > 0 && b.compare(ratings[i], ratings[i-1]) == 0 {
			ratings[i].Rank = ratings[i-1].Rank
		}
	}
	return ratings
}

// Ranked is ByRating.Rank.
func Ranked(ratings []Rating) []Rating { return ByRating.Rank(ratings) }

// round rounds to the nearest 1/parts. It adds zero so that it never gives -0.
func round(value, parts float64) float64 { return math.Round(value*parts)/parts + 0 }

// falseFirst compares two bools for sorting, with false before true.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
