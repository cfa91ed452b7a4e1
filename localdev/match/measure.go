package match

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parlor/parlor/engine"
)

// measure is what a player's mean is the mean of.
type measure string

const (
	lessTableMean measure = "score_less_table_mean"
	ownScore      measure = "own_score"
	parLessLoss   measure = "par_less_loss" // An exam's.
)

// measureOf subtracts the table's mean only where that loses nothing. It would
// cancel what all sides gain together, and make a small team's win count for more.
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

// bounds are the least and the most that one deal's mean could be.
type bounds struct{ low, high float64 }

func (b *bounds) include(value float64) { b.low, b.high = min(b.low, value), max(b.high, value) }

// boundsOf judges by what was seen: of any seat where scores are only wins or
// places, or are a team's, and otherwise of any player over a deal. It returns
// nil for zero-sum stakes, for which Student's interval is enough.
func boundsOf(kind engine.ScoreKind, deals [][]outcome) *bounds {
	m, seats := measureOf(kind), float64(len(deals[0][0].Seats))
	won, ofDeals := bounds{math.Inf(1), math.Inf(-1)}, bounds{math.Inf(1), math.Inf(-1)}
	for _, games := range deals {
		sums := map[int]float64{}
		for _, game := range games {
			for _, seat := range game.Seats {
				won.include(m.of(game, seat) / seats)
				sums[seat.Player] += m.of(game, seat)
			}
		}
		for _, sum := range sums {
			ofDeals.include(sum / (seats * seats))
		}
	}
	switch arePlaces := won.high > won.low && math.Round(won.high-won.low) < seats; {
	case arePlaces || kind.Teams:
	case m == lessTableMean:
		return nil
	case ofDeals.high > ofDeals.low:
		won = ofDeals
	}
	if won.low > 0 { // A few deals may all have missed the way to end with nothing.
		won.low = max(0, won.low-(won.high-won.low))
	}
	return &won
}

// winnings are what was won a game, deal by deal. A player's are whole numbers
// over one divisor, so that what should cancel does so exactly.
type winnings struct {
	byDeal  []float64
	divisor float64
	bounds  *bounds
}

func (w winnings) mean() float64 { return stat.Mean(w.byDeal, nil) / w.divisor }

// interval is Student's, over deals, since the games of one deal are not
// independent. It is nil if the deals say nothing of how scores vary.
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

// interval widens Student's where it fails. Near a bound it reaches inwards, as
// Wilson's does. And it leaves room for a share of deals that go to either
// bound and have not come up yet, so that ten wins in ten are not a certainty.
func (b bounds) interval(mean, margin, unseenShare float64) *[2]float64 {
	below, above := max(mean-b.low, 0), max(b.high-mean, 0)
	low, high := mean-min(below, max(margin, unseenShare*below)), mean+min(above, max(margin, unseenShare*above))
	if below*above > 0 {
		pull, middle, reach := margin*margin/(below*above), (b.low+b.high)/2, (b.high-b.low)/2
		centre, half := (mean+pull*middle)/(1+pull), math.Hypot(margin, pull*reach)/(1+pull)
		low, high = min(low, centre-half), max(high, centre+half)
	}
	return &[2]float64{low, high}
}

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

// tableTotal is the sum of all the seats' scores in a game.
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
