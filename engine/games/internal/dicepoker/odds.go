package dicepoker

import (
	"iter"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Odds works out exact chances by counting every roll of three dice.
type Odds struct {
	faces int

	// places gives each roll its place among the distinct strengths, from 0.
	places   []int
	distinct int
}

// Spread is the chances of an opponent's hand: for each place, the chance of a
// hand below it. It ends with a 1.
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

// Spread returns the chances of a hand that is equally likely to be any of
// these, once their unknown dice are rolled.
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
		total += share(o.place(hand), rivals)
	}
	return total * o.chance(known)
}

func share(place int, rivals []Spread) float64 {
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

// Seat is a bot's own view of a decision.
type Seat struct {
	*View
	Me      *Player
	Choices []engine.Choice
}

// Bot makes an engine.Bot's decision with choose. Given a view that it cannot
// read, it takes the first choice.
func Bot(view *engine.View, choose func(Seat) engine.Action) engine.Action {
	state, err := engine.StateAs[View](view)
	if err != nil || view.You == nil || *view.You > len(state.Players) {
		return view.LegalActions[0].Action
	}
	return choose(Seat{View: state, Me: &state.Players[*view.You-1], Choices: view.LegalActions})
}

// Rivals returns the spread of each opponent who is still in the hand.
func (s Seat) Rivals(spread func(*Player) Spread) []Spread {
	rivals := make([]Spread, 0, len(s.Players))
	for i := range s.Players {
		if p := &s.Players[i]; p != s.Me && p.Contending() {
			rivals = append(rivals, spread(p))
		}
	}
	return rivals
}

// Wager returns the bet or raise on offer, if there is one.
func (s Seat) Wager() (engine.Choice, bool) { return poker.Wager(s.Choices) }

// Stay checks, calls or folds, for a hand that expects this share of the pot.
func (s Seat) Stay(equity float64) engine.Action {
	return poker.Stay(s.Standing, s.Players, *s.Me, equity)
}
