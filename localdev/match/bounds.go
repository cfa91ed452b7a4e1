package match

import (
	"math"

	"github.com/parlor/parlor/engine"
)

// bounds are the least and the most that one deal's mean could be.
type bounds struct{ low, high float64 }

func (b *bounds) include(value float64) { b.low, b.high = min(b.low, value), max(b.high, value) }

// boundsOf estimates the bounds from the scores that were seen. Where scores are only wins
// or places, or are a team's, it uses single seats' scores, and otherwise each player's
// mean over a deal. It returns nil for zero-sum stakes, where Student's interval is
// enough.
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

// interval widens Student's interval, of this mean and margin, where that fails. Near a
// bound it reaches inwards, as Wilson's does. It also leaves room for a share of deals
// that go to either bound and have not come up yet, so that ten wins in ten are not a
// certainty.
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
