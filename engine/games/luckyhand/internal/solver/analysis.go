package solver

import (
	"sync"

	"github.com/parlor/parlor/engine/dice"
)

// Analysis is a solved hand's whole tree, with the best response to the solver
// worked out at each decision. It is not changed once it is made.
type Analysis struct {
	root *node

	// Par is what each seat can expect from the hand, if it plays its best against the solver.
	Par []float64

	// solverValue is what the solver expects in each seat.
	solverValue []float64
}

// analyses has a func() *Analysis for each solved table that has been asked for.
var analyses sync.Map

// Analysis returns the analysis of the spot's hand, or nil if the hand is not solved.
func (s *Spot) Analysis() *Analysis {
	stacks, isSolved := s.solvedStacks()
	if !isSolved {
		return nil
	}
	once, _ := analyses.LoadOrStore(stacks, sync.OnceValue(func() *Analysis { return analyse(stacks.solvedTree()) }))
	return once.(func() *Analysis)()
}

func (s stacks) solvedTree() *node {
	root, rows := newTree(s.list()...), s.solution()
	root.eachDecision(func(n *node) { n.row = rows[s.name(n.Moves)] })
	return root
}

// analyse works out each seat's best response to the solver. The tree must have a row at
// each decision.
func analyse(root *node) *Analysis {
	a := &Analysis{root: root}
	for seat := range root.Players {
		best := againstSolver(seat, func(n *node, values *byChoice, reach float64) byRoll {
			n.values = &byChoice{}
			for choice := range values {
				n.values[choice].add(&values[choice], 1/reach)
			}
			return n.best(values)
		}).value(root, newHoldings(), 1)
		a.Par = append(a.Par, best.dot(dealt()))
	}
	a.solverValue = root.worth(newHoldings())
	return a
}

// againstSolver returns a walk in which the solver plays every seat but one.
func againstSolver(seat int, choose func(*node, *byChoice, float64) byRoll) *walk {
	var mix byChoice // A walk is done with one before it asks for the next.
	return &walk{seat: seat, choose: choose, rival: func(n *node, _ *byRoll) *byChoice { return n.row.mix(&mix) }}
}

// worth returns each seat's net chips, if the solver plays them all from here.
func (n *node) worth(held holdings) []float64 {
	worth := make([]float64, len(n.Players))
	button := len(worth) - 1
	for seat := range button {
		value := againstSolver(seat, func(n *node, values *byChoice, _ float64) byRoll { return expected(n.row.mix(&byChoice{}), values) }).value(n, held, 1)
		worth[seat] = value.dot(held[seat])
		worth[button] -= worth[seat] // What one wins, the others lose.
	}
	return worth
}

// Values says what each choice is worth to the actor at a spot of the hand, by the
// index of Weights: its net chips, if it plays its best from then on against the
// solver. It reports false if the solver would never have moved as the rivals did.
func (a *Analysis) Values(s *Spot, hand dice.Hand) (values [maxChoices]float64, ok bool) {
	n := a.root.find(s.Moves)
	if n == nil || n.values == nil {
		return values, false
	}
	for index := range values {
		values[index] = n.values[s.choiceAt(index, hand)][rolls().number(hand)]
	}
	return values, true
}

// Chances returns, for each seat, how often the solver would make all its moves
// so far. The spot must be one that has Values.
func (a *Analysis) Chances(s *Spot) (chances []float64) {
	n, held := a.root, newHoldings()
	for _, move := range s.Moves {
		after := n.split(held[n.Actor], n.row.mix(&byChoice{}))
		held[n.Actor] = &after[move.Branch]
		n = n.child(move.Branch)
	}
	for seat := range s.Players {
		chances = append(chances, held[seat].sum())
	}
	return chances
}

// Luck returns what a roll that followed these moves was worth to each seat: how
// far it moved the seat's prospects from their average over all that might have
// come. The hands are by seat, and before has 0 for each die that was rolled.
// Prospects are those of the solver in every seat, with all the dice known.
// There are none after a fold that cost nothing to avoid, so the luck is then 0.
func (a *Analysis) Luck(moves []Move, before, after []dice.Hand) []float64 {
	n := a.root.find(moves)
	if n == nil {
		return make([]float64, len(after))
	}
	luck, average := n.worth(holdingsOf(after)), a.solverValue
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
