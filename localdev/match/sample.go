package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// sample says how an exam's hands were dealt, and so what each counts for. Every
// seat that was played weighs the same, and so does every stratum of a seat.
type sample struct {
	weights []float64 // By hand. They add up to 1.

	// groups parts the hands into those that were dealt alike, of which each has two or more.
	groups [][]int
}

func sampleOf(grades []*grade, tableSize int) sample {
	s := sample{weights: make([]float64, len(grades))}
	seats := grouped(indices(len(grades)), tableSize, func(hand int) int { return grades[hand].Seat - 1 })
	var cells [][]int
	for _, hands := range seats {
		ofSeat := grouped(hands, strata, func(hand int) int { return grades[hand].Stratum })
		for _, cell := range ofSeat {
			for _, hand := range cell {
				s.weights[hand] = 1 / float64(len(seats)*len(ofSeat)*len(cell))
			}
		}
		cells = append(cells, ofSeat...)
	}
	// A group of one has no spread to go by. Coarser groups only overstate it.
	switch n := len(grades); {
	case n >= 2*tableSize*strata:
		s.groups = cells
	case n >= 2:
		s.groups = [][]int{indices(n)}
	}
	return s
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// grouped groups hands by a key from 0 up to keys, and leaves out the empty groups.
func grouped(hands []int, keys int, keyOf func(hand int) int) (groups [][]int) {
	byKey := make([][]int, keys)
	for _, hand := range hands {
		byKey[keyOf(hand)] = append(byKey[keyOf(hand)], hand)
	}
	for _, group := range byKey {
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// unweighted counts every hand alike, as anyone would who added up the records.
func (s sample) unweighted() sample {
	s.weights = slices.Repeat([]float64{1 / float64(len(s.weights))}, len(s.weights))
	return s
}

func (s sample) mean(byHand []float64) float64 { return stat.Mean(byHand, s.weights) }

// variance returns the variance of the mean, and not of one hand.
func (s sample) variance(byHand []float64) (sum float64) {
	for _, hands := range s.groups {
		values, squares := make([]float64, len(hands)), 0.0
		for i, hand := range hands {
			values[i], squares = byHand[hand], squares+s.weights[hand]*s.weights[hand]
		}
		if len(hands) > 1 {
			sum += squares * stat.Variance(values, nil)
		}
	}
	return sum
}

// studentEstimate returns the mean with Student's interval. It has no interval if the
// hands say nothing of how results vary.
func (s sample) studentEstimate(byHand []float64) estimate {
	e, variance := estimate{Mean: s.mean(byHand)}, s.variance(byHand)
	if variance > 0 {
		margin := distuv.StudentsT{Sigma: 1, Nu: float64(len(byHand) - len(s.groups))}.Quantile(1-risk/2) * math.Sqrt(variance)
		e.CI95 = &[2]float64{e.Mean - margin, e.Mean + margin}
	}
	return e
}
