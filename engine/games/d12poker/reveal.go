package d12poker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
)

// revealRound has everyone still in pick a die at once, and shows the picks together.
type revealRound struct{}

// revealed is the facts of a "revealed" step.
type revealed struct {
	Picks []pick `json:"picks"`
}

type pick struct {
	Seat  int `json:"seat"`
	Die   int `json:"die"`
	Value int `json:"value"`
}

// Seats skips the round once no more betting can follow it.
func (revealRound) Seats(s *dicepoker.State) []int {
	if !s.CanBet() {
		return nil
	}
	seats := s.StillIn()
	slices.Sort(seats)
	return seats
}

func (revealRound) ToAct(s *dicepoker.State) []int { return s.Waiting }

func (revealRound) Choices(s *dicepoker.State, seat int) []engine.Choice {
	choices := make([]engine.Choice, 0, 3)
	for position := 1; position <= 3; position++ {
		if !s.Cup(seat).Shows(position) {
			choice := dicepoker.DieChoice(dicepoker.Reveal, position)
			choice.Secret = true
			choices = append(choices, choice)
		}
	}
	return choices
}

func (r revealRound) Default(s *dicepoker.State, seat int) engine.Action {
	return r.Choices(s, seat)[0].Action
}

func (revealRound) Play(s *dicepoker.State, table *engine.Table, seat int, action engine.Action) {
	s.Cup(seat).Pick = action.Args[dicepoker.Die]
	if len(s.Waiting) > 0 {
		return
	}
	var step revealed
	for i := range s.Cups {
		if cup := &s.Cups[i]; cup.Pick != 0 {
			step.Picks = append(step.Picks, pick{Seat: i + 1, Die: cup.Pick, Value: cup.Dice[cup.Pick-1]})
			cup.Show(cup.Pick)
			cup.Pick = 0
		}
	}
	table.Announce("revealed", step)
}
