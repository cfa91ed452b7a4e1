package match

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// winnings are what was won a game, deal by deal. A player's are whole numbers
// over one divisor, so that what should cancel does so exactly.
type winnings struct {
	byDeal  []float64
	divisor float64
	bounds  *bounds
}

func (w winnings) mean() float64 { return stat.Mean(w.byDeal, nil) / w.divisor }

// interval returns Student's interval over deals, not games, since the games of one deal
// are not independent. It is nil if the deals say nothing of how scores vary.
func (w winnings) interval(risk float64) *[2]float64 {
	n := float64(len(w.byDeal))
	if n < 2 || (w.bounds != nil && w.bounds.low == w.bounds.high) {
		return nil
	}
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1 - risk/2)
	margin := t * stat.StdDev(w.byDeal, nil) / math.Sqrt(n) / w.divisor
	if w.bounds == nil {
		return &[2]float64{w.mean() - margin, w.mean() + margin}
	}
	return w.bounds.interval(w.mean(), margin, 1-math.Pow(risk/2, 1/n))
}

// less returns the difference from another player's winnings, deal by deal.
func (w winnings) less(other winnings) winnings {
	difference := winnings{divisor: w.divisor}
	for i, won := range w.byDeal {
		difference.byDeal = append(difference.byDeal, won-other.byDeal[i])
	}
	if w.bounds != nil {
		difference.bounds = &bounds{w.bounds.low - w.bounds.high, w.bounds.high - w.bounds.low}
	}
	return difference
}

// estimate is a mean over deals.
type estimate struct {
	Mean float64     `json:"mean"`
	CI95 *[2]float64 `json:"ci95"` // Nil after a single deal, or if no score differed from another.
}

func (w winnings) estimate() estimate { return estimate{w.mean(), w.interval(risk)} }

// tableTotal estimates the sum of all the seats' scores in a game.
func tableTotal(deals [][]outcome, seat bounds) estimate {
	seats := float64(len(deals[0][0].Seats))
	total := winnings{byDeal: make([]float64, len(deals)), divisor: float64(len(deals[0])), bounds: &bounds{seats * seat.low, seats * seat.high}}
	for i, games := range deals {
		for _, game := range games {
			total.byDeal[i] += float64(game.total())
		}
	}
	return total.estimate()
}
