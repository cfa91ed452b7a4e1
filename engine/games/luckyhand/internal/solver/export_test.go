package solver

import "github.com/parlor/parlor/engine/dice"

// Node lets the tests that know the game walk the tree beside it.
type Node = node

var NewTree = newTree

func (n *node) Child(branch Branch) *Node { return n.child(branch) }
func (n *node) Offers(branch Branch) bool { return n.offers(branch) }
func (n *node) IsOver() bool              { return n.Phase == over }

func fullAnalysis(seats int) *Analysis { return newTree(fullStacks(seats).list()...).Analysis() }

// Net is a seat's chips from a hand that is over, with these dice.
func (n *node) Net(seat int, hands []dice.Hand) float64 {
	return (&walk{seat: seat}).value(n, holdingsOf(hands), 1)[rolls().number(hands[seat])]
}

// ValueOf is what a player wins a hand in one seat against the solver. The player says how
// often it takes each choice, by the index of Weights.
func ValueOf(seats, seat int, player func(moves []Move) func(dice.Hand) [4]float64) float64 {
	value := againstSolver(seat, func(n *node, values *byChoice, _ float64) byRoll {
		var mix byChoice
		choose := player(n.Moves)
		for roll, hand := range rolls().dice {
			orders := []dice.Hand{hand}
			if a, b, c := hand[0], hand[1], hand[2]; n.Phase == Rerolling { // A player may favour a position.
				orders = []dice.Hand{{a, b, c}, {a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}}
			}
			for _, order := range orders {
				for index, chance := range choose(order) {
					mix[n.choiceAt(index, order)][roll] += chance / float64(len(orders))
				}
			}
		}
		return expected(&mix, values)
	}).value(fullAnalysis(seats).root, newHoldings(), 1)
	return value.dot(dealt())
}
