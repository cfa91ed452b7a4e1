package solver

import (
	"sync"

	"github.com/parlor/parlor/engine/dice"
)

// analysis is a solved hand's whole tree, with the best response to the solver
// worked out at each decision. It is not changed once it is made.
type analysis struct {
	root *node

	// By seat, what the best response expects before the deal, and what the solver does.
	par, fair []float64
}

var (
	twoSeatAnalysis   = sync.OnceValue(func() *analysis { return analyse(solvedTree(2)) })
	threeSeatAnalysis = sync.OnceValue(func() *analysis { return analyse(solvedTree(3)) })
)

func analysisFor(seats int) *analysis {
	if seats == 2 {
		return twoSeatAnalysis()
	}
	return threeSeatAnalysis()
}

func solvedTree(seats int) *node {
	root, rows := fullTree(seats), solutionFor(seats)
	root.eachDecision(func(n *node) { n.row = rows[n.history()] })
	return root
}

// analyse takes a tree that has a row at each decision.
func analyse(root *node) *analysis {
	a := &analysis{root: root}
	for seat := range root.Players {
		best := againstSolver(seat, func(n *node, values *byChoice, reach float64) byRoll {
			n.values = &byChoice{}
			for choice := range values {
				n.values[choice].add(&values[choice], 1/reach)
			}
			return n.best(values)
		}).value(root, newHoldings(), 1)
		a.par = append(a.par, best.dot(dealt()))
	}
	a.fair = root.worth(newHoldings())
	return a
}

func againstSolver(seat int, choose func(*node, *byChoice, float64) byRoll) *walk {
	return &walk{seat: seat, choose: choose, rival: func(n *node, _ *byRoll) *byChoice { return n.row.mix() }}
}

// worth returns each seat's net chips, if the solver plays them all from here.
func (n *node) worth(held holdings) []float64 {
	worth := make([]float64, len(n.Players))
	button := len(worth) - 1
	for seat := range button {
		value := againstSolver(seat, func(n *node, values *byChoice, _ float64) byRoll { return expected(n.row.mix(), values) }).value(n, held, 1)
		worth[seat] = value.dot(held[seat])
		worth[button] -= worth[seat] // What one wins, the others lose.
	}
	return worth
}

// Par returns what each seat of a solved table can expect from a hand, if it
// plays its best against the solver in the others.
func Par(seats int) []float64 { return analysisFor(seats).par }

// Values says what each choice is worth to the actor of a solved spot, by the
// index of Weights: its net chips, if it plays its best from then on against the
// solver. It reports false if the solver would never have moved as the rivals did.
func (s *Spot) Values(hand dice.Hand) (values [maxChoices]float64, ok bool) {
	n := analysisFor(len(s.Players)).root.find(s.Moves)
	if n == nil || n.values == nil {
		return values, false
	}
	for index := range values {
		values[index] = n.values[s.choiceAt(index, hand)][rolls().number(hand)]
	}
	return values, true
}

// Luck returns what some dice were worth to each seat of a solved hand, as they
// led to this spot: how far they moved its prospects from the average over all
// that they might have been. The hands are by seat, and before has 0 for each of
// those dice. Prospects are the solver's own, in every seat, with all the dice known.
// They are not known after a fold that cost nothing to avoid, so the luck is then 0.
func (s *Spot) Luck(before, after []dice.Hand) []float64 {
	a := analysisFor(len(s.Players))
	n := a.root.find(s.Moves)
	if n == nil {
		return make([]float64, len(s.Players))
	}
	luck, average := n.worth(holdingsOf(after)), a.fair
	if n != a.root {
		average = n.worth(holdingsOf(before))
	}
	for seat := range luck {
		luck[seat] -= average[seat]
	}
	return luck
}

func holdingsOf(hands []dice.Hand) (held holdings) {
	for seat, hand := range hands {
		held[seat] = rolls().chances(hand)
	}
	return held
}
