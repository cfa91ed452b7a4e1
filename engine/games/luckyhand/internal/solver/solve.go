package solver

import (
	"cmp"
	"math"
	"slices"
)

// solvingExploration is the share of moves made at random while solving. It is small
// enough to leave no mark on the solution's own play.
const solvingExploration = 1e-5

// solve runs discounted CFR (Brown and Sandholm, 2019) over the whole tree of a hand, and
// adds its rows to the strategy, with chances rounded to multiples of step.
func (s strategy) solve(stacks stacks, iterations, step int) {
	root := newTree(stacks.list()...)
	root.eachDecision(func(n *node) { n.learner = &learner{choices: n.choices()} })
	for i := range iterations {
		t := float64(i + 1)
		w := walk{
			rival:  func(n *node, held *byRoll) *byChoice { return n.learner.play(held, t*t, solvingExploration) },
			choose: func(n *node, values *byChoice, _ float64) byRoll { return n.learner.learn(values, 1) },
		}
		for w.seat = range root.Players {
			w.value(root, newHoldings(), 1)
		}
		kept := 1 - 1/(math.Pow(t, 1.5)+1)
		root.eachDecision(func(n *node) { n.learner.discount(kept) })
	}
	root.eachDecision(func(n *node) { n.row = rowOf(&n.learner.taken, step) })
	analyse(root)
	root.playBestWithUnheldRolls(newHoldings())
	root.eachDecision(func(n *node) { s[stacks.name(n.Moves)] = rowOf(&n.learner.taken, step) })
}

// playBestWithUnheldRolls gives the best choice to each roll that the solver never
// brings to a decision. CFR leaves those as its first guesses had them. That cannot
// change how the solver plays, but a review shows it to a player who did come there.
func (n *node) playBestWithUnheldRolls(held holdings) {
	if n.Phase == over {
		return
	}
	for roll, chance := range held[n.Actor] {
		if chance > 0 || n.values == nil {
			continue
		}
		best := slices.MaxFunc(n.choices(), func(a, b int) int { return cmp.Compare(n.values[a][roll], n.values[b][roll]) })
		for choice := range n.learner.taken {
			n.learner.taken[choice][roll] = float64(oneIf(choice == best))
		}
	}
	after := n.split(held[n.Actor], n.row.mix(&byChoice{}))
	for branch := range Branch(len(after)) {
		if held[n.Actor] = &after[branch]; n.offers(branch) {
			n.child(branch).playBestWithUnheldRolls(held)
		}
	}
}

// discount keeps this share of the regrets for choices that did well, and half of the others.
func (r *learner) discount(kept float64) {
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
