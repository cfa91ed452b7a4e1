package solver

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// node is a spot, or the end of a hand. The chips are kept by the engine's own betting.Table.
type node struct {
	Spot
	next [3]*node // By branch, once it has been asked for.

	// At the end, each pot has all who contend for it as its Winners.
	pots []betting.Pot

	// These are kept for the walks that come back to the node.
	row     row
	values  *byChoice
	learner *learner
}

// newTree returns the first decision of a hand with these stacks.
func newTree(stacks ...int) *node {
	table := betting.NewTable(len(stacks), 0, len(stacks))
	for seat, chips := range stacks {
		table.Players[seat].Chips = chips
	}
	table.Ante(ante)
	table.StartRound()
	return nodeAt(table, FirstBetting, nil)
}

// offers reports whether the tree has a branch here. It has no fold where a check is free,
// since the check is never worse.
func (n *node) offers(branch Branch) bool {
	switch branch {
	case Wager:
		return n.CanWager || n.Phase == Rerolling
	case Fold:
		return n.ToCall > 0
	}
	return true
}

// child returns the node that a branch leads to, and makes it if it is new.
func (n *node) child(branch Branch) *node {
	if n.next[branch] == nil {
		n.next[branch] = n.play(branch)
	}
	return n.next[branch]
}

func (n *node) play(branch Branch) *node {
	table := betting.Table{Players: slices.Clone(n.Players), Button: len(n.Players), Actor: n.Actor + 1}
	if n.Phase == Rerolling {
		table.Actor = nextIn(table, table.Actor)
	} else {
		// A table treats a check as a call of nothing, and a bet as a raise of nothing.
		name := [...]string{Stay: betting.Call, Wager: betting.Raise, Fold: betting.Fold}[branch]
		table.Play(betting.Limit(n.Phase.betSize()), engine.Action{Name: name})
	}
	return nodeAt(table, n.Phase, slices.Concat(n.Moves, []Move{{n.Actor, n.Phase, branch}}))
}

// nodeAt runs on through the phases until someone must move, or the hand is over.
func nodeAt(table betting.Table, phase Phase, moves []Move) *node {
	for table.Actor == 0 && phase != over {
		switch phase++; {
		case !table.Contested():
			phase = over
		case phase == Rerolling:
			table.Actor = nextIn(table, 0)
		case phase == LastBetting:
			table.StartRound()
		}
	}
	n := &node{Spot: Spot{Players: table.Players, Moves: moves, Phase: phase, Actor: table.Actor - 1, Pot: table.Staked()}}
	if phase == over {
		paid := table.Clone()
		n.pots = paid.Settle(func(int) int { return 0 })
	} else if phase != Rerolling {
		n.ToCall = table.ToCall(table.Actor)
		_, n.CanWager = poker.FindWager(table.Choices(betting.Limit(phase.betSize())))
	}
	return n
}

// nextIn returns the first of a table's seats after this one that has not folded, or 0.
func nextIn(table betting.Table, after int) int {
	for seat := after + 1; seat <= len(table.Players); seat++ {
		if table.Player(seat).In() {
			return seat
		}
	}
	return 0
}

// eachDecision visits the node and all the decisions that follow it.
func (n *node) eachDecision(visit func(*node)) {
	if n.Phase == over {
		return
	}
	visit(n)
	for branch := range Branch(len(n.next)) {
		if n.offers(branch) {
			n.child(branch).eachDecision(visit)
		}
	}
}

// find follows moves from the node. It returns nil if one is not in the tree.
func (n *node) find(moves []Move) *node {
	for _, move := range moves {
		if n.Phase == over || !n.offers(move.Branch) {
			return nil
		}
		n = n.child(move.Branch)
	}
	return n
}
