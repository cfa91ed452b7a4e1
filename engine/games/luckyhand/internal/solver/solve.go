package solver

import "math"

// solvingSlips is small enough to leave no mark on the solution's own play.
const solvingSlips = 1e-5

// solve runs discounted CFR (Brown and Sandholm, 2019) over the whole tree of a
// hand, and adds its rows to the strategy, rounded to multiples of step parts.
func (s strategy) solve(stacks stacks, iterations, step int) {
	root := newTree(stacks.list()...)
	root.eachDecision(func(n *node) { n.record = &record{choices: n.choices()} })
	for i := range iterations {
		t := float64(i + 1)
		w := walk{
			rival:  func(n *node, held *byRoll) *byChoice { return n.record.play(held, t*t, solvingSlips) },
			choose: func(n *node, values *byChoice, _ float64) byRoll { return n.record.learn(values, 1) },
		}
		for w.seat = range root.Players {
			w.value(root, newHoldings(), 1)
		}
		kept := 1 - 1/(math.Pow(t, 1.5)+1)
		root.eachDecision(func(n *node) { n.record.discount(kept) })
	}
	root.eachDecision(func(n *node) { s[stacks.name(n.Moves)] = rowOf(&n.record.taken, step) })
}

// discount keeps this share of the regrets for choices that did well, and half of the others.
func (r *record) discount(kept float64) {
	for _, choice := range r.choices {
		for roll, regret := range &r.regrets[choice] {
			if regret > 0 {
				r.regrets[choice][roll] *= kept
			} else {
				r.regrets[choice][roll] /= 2
			}
		}
	}
}
