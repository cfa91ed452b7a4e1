package solver

import (
	"slices"

	"github.com/parlor/parlor/engine/dice"
)

// lookUp returns the row of a solution or, failing that, of the narrowest situation known.
func (s *Spot) lookUp() row {
	if found, ok := s.solvedRow(); ok {
		return found
	}
	for name := s.situation(); ; name = name[:len(name)-1] {
		if found, ok := situations()[name]; ok {
			return found
		}
	}
}

// solvedRow returns the play of the hand's own solution. Three seats with a short
// stack play as full ones do, until the difference shows.
func (s *Spot) solvedRow() (row, bool) {
	stacks, isSolved := s.solvedStacks()
	if !isSolved && !s.looksFull() {
		return "", false
	}
	if !isSolved {
		stacks = fullStacks(len(s.Players))
	}
	found, ok := stacks.solution()[stacks.name(s.Moves)]
	return found, ok
}

// WholeWeight is the sum of any Weights. The factor of 6 lets two or three equal dice
// share a chance exactly.
const WholeWeight = 6 * wholeChance

// Weights says how often the solver takes each choice with these dice. In a
// betting round the index is the Branch. In the reroll it is 0 to keep, or a
// die's position; equal dice weigh the same, so the position tells nothing.
func (s *Spot) Weights(hand dice.Hand) (weights [maxChoices]int) {
	roll := rolls().number(hand)
	for choice, n := range s.lookUp().chances(int(roll)) {
		if s.Phase != Rerolling || choice == 0 {
			weights[choice] = n * WholeWeight / wholeChance
			continue
		}
		value, equal := rolls().dice[roll][choice-1], 0
		for _, die := range hand {
			equal += oneIf(die == value)
		}
		for i, die := range hand {
			weights[1+i] += oneIf(die == value) * n * WholeWeight / wholeChance / equal
		}
	}
	return weights
}

// choiceAt turns an index of Weights into one of a byChoice, whose dice are sorted.
func (s *Spot) choiceAt(index int, hand dice.Hand) int {
	if s.Phase != Rerolling || index == 0 {
		return index
	}
	sorted := rolls().dice[rolls().number(hand)]
	return 1 + slices.Index(sorted[:], hand[index-1])
}
