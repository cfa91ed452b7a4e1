package solver

import "math/rand/v2"

// maxChoices counts the choices of the reroll: to keep, or to roll the highest, middle or
// lowest die. In a betting round the choices are the branches.
const maxChoices = 4

// byChoice has a number for each choice and roll: how often it is taken, or what it is worth.
type byChoice [maxChoices]byRoll

// choices lists those that the solver may take.
func (n *node) choices() []int {
	switch {
	case n.Phase == Rerolling:
		return []int{0, 1, 2, 3}
	case n.offers(Wager) && n.offers(Fold):
		return []int{int(Stay), int(Wager), int(Fold)}
	case n.offers(Wager):
		return []int{int(Stay), int(Wager)}
	case n.offers(Fold):
		return []int{int(Stay), int(Fold)}
	}
	return []int{int(Stay)}
}

// holdings has, for each seat, the chance that it made its moves so far and holds each roll.
type holdings [maxSeats]*byRoll

func newHoldings() (held holdings) {
	for seat := range held {
		held[seat] = dealt()
	}
	return held
}

// walk works out what a hand is worth to one seat, for each roll that it may hold.
type walk struct {
	seat int

	// rival returns how often another seat takes each choice.
	rival func(n *node, held *byRoll) *byChoice

	// choose returns what the seat's own decision is worth, given each choice's value.
	// Those values are multiplied by reach, the chance that the rivals come here.
	choose func(n *node, values *byChoice, reach float64) byRoll

	// sample, if it is set, picks one of each rival's branches in place of them all.
	sample *rand.Rand
}

// value returns the seat's net chips from a node on, times reach.
func (w *walk) value(n *node, held holdings, reach float64) byRoll {
	switch {
	case n.Phase == over:
		return n.payoff(w.seat, held, reach)
	case n.Players[w.seat].Folded:
		return n.forfeit(w.seat, reach)
	case n.Actor == w.seat:
		return w.ownValue(n, held, reach)
	}
	return w.rivalValue(n, held, reach)
}

func (w *walk) ownValue(n *node, held holdings, reach float64) byRoll {
	var values byChoice
	values[Stay] = w.value(n.child(Stay), held, reach)
	if n.offers(Wager) {
		values[Wager] = w.value(n.child(Wager), held, reach)
	}
	if n.Phase != Rerolling {
		values[Fold] = n.forfeit(w.seat, reach)
		return w.choose(n, &values, reach)
	}
	after := values[Reroll]
	for roll, byDie := range &rolls().rerolled {
		for die, outcomes := range byDie {
			total := 0.0
			for _, outcome := range outcomes {
				total += after[outcome]
			}
			values[1+die][roll] = total / faces
		}
	}
	return w.choose(n, &values, reach)
}

func (w *walk) rivalValue(n *node, held holdings, reach float64) (total byRoll) {
	before := held[n.Actor]
	after := n.split(before, w.rival(n, before))
	whole, drawn := before.sum(), 0.0
	if w.sample != nil {
		drawn = w.sample.Float64()
	}
	for branch := range Branch(len(after)) {
		held[n.Actor] = &after[branch]
		switch share := after[branch].sum() / whole; {
		case share == 0:
		case w.sample == nil:
			value := w.value(n.child(branch), held, reach*share)
			total.add(&value, 1)
		case drawn < share:
			return w.value(n.child(branch), held, reach)
		default:
			drawn -= share
		}
	}
	return total
}

// split shares out the actor's holding among the branches, by how often it takes each choice.
func (n *node) split(held *byRoll, mix *byChoice) (after [3]byRoll) {
	for branch := range after {
		if n.Phase != Rerolling || Branch(branch) == Keep {
			for roll, chance := range held {
				after[branch][roll] = chance * mix[branch][roll]
			}
		}
	}
	if n.Phase != Rerolling {
		return after
	}
	for roll, byDie := range &rolls().rerolled {
		for die, outcomes := range byDie {
			if chance := held[roll] * mix[1+die][roll]; chance != 0 {
				for _, outcome := range outcomes {
					after[Reroll][outcome] += chance / faces
				}
			}
		}
	}
	return after
}

// expected weighs each choice's value by how often it is taken.
func expected(mix, values *byChoice) (total byRoll) {
	for choice := range mix {
		for roll := range total {
			total[roll] += mix[choice][roll] * values[choice][roll]
		}
	}
	return total
}

// best takes the choice that is worth most, with each roll.
func (n *node) best(values *byChoice) byRoll {
	most := values[Stay]
	for _, choice := range n.choices()[1:] {
		for roll, value := range &values[choice] {
			if value > most[roll] {
				most[roll] = value
			}
		}
	}
	return most
}
