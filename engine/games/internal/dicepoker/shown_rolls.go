package dicepoker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// publicFacts are the fields in which the dice games show dice.
type publicFacts struct {
	Hand  int
	Shown []struct {
		Seat int
		Dice []int
	}
	Picks  []struct{ Seat, Die, Value int }
	Rounds [][]struct{ Seat, Value int }
}

// ShownRolls returns each roll that the steps show, and 0 for every other die of every hand.
func (g *Game) ShownRolls(seats int, options map[string]int, steps []engine.Step) map[string]int {
	shown := &shownDice{rolls: map[string]int{}, sides: func(label string) int { return g.Sides(label, seats, options) }}
	for hand := 1; hand <= options["hands"]; hand++ {
		for seat := 1; seat <= seats; seat++ {
			shown.set(RerollLabel(hand, seat), 0)
			for die := 1; die <= 3; die++ {
				shown.set(dieLabel(hand, seat, die), 0)
			}
		}
	}
	shown.learn(steps)
	return shown.rolls
}

// shownDice gathers rolls under the labels by which a session's creator fixes them.
type shownDice struct {
	rolls map[string]int
	sides func(label string) int
}

// set records a roll. It ignores a label that the game does not have, and a value that is
// not on the die.
func (s *shownDice) set(label string, value int) {
	if sides := s.sides(label); sides > 0 && value >= 0 && value <= sides {
		s.rolls[label] = value
	}
}

// learn records every die that the steps turn face up.
func (s *shownDice) learn(steps []engine.Step) {
	hand, rerolled := 1, map[int]int{}
	show := func(seat, die, value int) {
		if rerolled[seat] == die {
			s.set(RerollLabel(hand, seat), value)
		} else {
			s.set(dieLabel(hand, seat, die), value)
		}
	}
	for _, step := range steps {
		if step.Action != nil && step.Action.Name == Reroll {
			rerolled[step.Seat] = step.Action.Args[Die]
		}
		facts, _ := engine.FactsAs[publicFacts](step) // A damaged step shows nothing.
		for i, round := range facts.Rounds {
			for _, roll := range round {
				s.set(poker.Label("open/r", i+1, roll.Seat, ""), roll.Value)
			}
		}
		for _, pick := range facts.Picks {
			show(pick.Seat, pick.Die, pick.Value)
		}
		for _, cup := range facts.Shown {
			for i, value := range cup.Dice {
				show(cup.Seat, i+1, value)
			}
		}
		if facts.Hand != 0 {
			hand, rerolled = facts.Hand+1, map[int]int{}
		}
	}
}
