package dicepoker

import (
	"iter"
	"slices"

	"github.com/parlor/parlor/engine/dice"
)

// Odds works out exact chances by counting every roll of three dice.
type Odds struct {
	faces int

	// places gives each roll its place among the distinct strengths, from 0.
	places   []int
	distinct int
}

// Spread describes an opponent's hand. Entry i is the chance that the hand is weaker than
// place i, where the places number the distinct strengths from 0. The last entry is 1.
type Spread []float64

// NewOdds ranks every roll.
func NewOdds(faces int, order dice.Order) *Odds {
	o := &Odds{faces: faces}
	for hand := range o.Rolls(dice.Hand{}) {
		o.places = append(o.places, order.Strength(hand))
	}
	strengths := slices.Compact(slices.Sorted(slices.Values(o.places)))
	for i, strength := range o.places {
		o.places[i], _ = slices.BinarySearch(strengths, strength)
	}
	o.distinct = len(strengths)
	return o
}

// Rolls yields every way to fill the positions that are 0 in known.
func (o *Odds) Rolls(known dice.Hand) iter.Seq[dice.Hand] {
	least, most := known, known
	for i, value := range known {
		if value == 0 {
			least[i], most[i] = 1, o.faces
		}
	}
	return func(yield func(dice.Hand) bool) {
		for a := least[0]; a <= most[0]; a++ {
			for b := least[1]; b <= most[1]; b++ {
				for c := least[2]; c <= most[2]; c++ {
					if !yield(dice.Hand{a, b, c}) {
						return
					}
				}
			}
		}
	}
}

// Spread returns the spread of a hand that is equally likely to be any of the cases, once
// their unknown dice are rolled.
func (o *Odds) Spread(cases ...dice.Hand) Spread {
	spread := make(Spread, o.distinct+1)
	for _, known := range cases {
		chance := o.chance(known) / float64(len(cases))
		for hand := range o.Rolls(known) {
			spread[o.place(hand)+1] += chance
		}
	}
	for i := range o.distinct {
		spread[i+1] += spread[i]
	}
	return spread
}

// Equity returns the share of a pot that a hand can expect against these
// rivals, over every roll of its unknown dice.
func (o *Odds) Equity(known dice.Hand, rivals ...Spread) float64 {
	total := 0.0
	for hand := range o.Rolls(known) {
		total += potShare(o.place(hand), rivals)
	}
	return total * o.chance(known)
}

// potShare returns the share of a pot that a hand of this place can expect against the rivals.
func potShare(place int, rivals []Spread) float64 {
	// ties[k] is the chance that k rivals tie with the hand and none beats it.
	ties := append(make([]float64, 0, 8), 1)
	for _, rival := range rivals {
		below, level := rival[place], rival[place+1]-rival[place]
		ties = append(ties, 0)
		for k := len(ties) - 1; k > 0; k-- {
			ties[k] = ties[k]*below + ties[k-1]*level
		}
		ties[0] *= below
	}
	total := 0.0
	for k, chance := range ties {
		total += chance / float64(k+1)
	}
	return total
}

// chance returns how likely each of Rolls(known) is.
func (o *Odds) chance(known dice.Hand) float64 {
	chance := 1.0
	for _, value := range known {
		if value == 0 {
			chance /= float64(o.faces)
		}
	}
	return chance
}

func (o *Odds) place(h dice.Hand) int {
	return o.places[((h[0]-1)*o.faces+h[1]-1)*o.faces+h[2]-1]
}
