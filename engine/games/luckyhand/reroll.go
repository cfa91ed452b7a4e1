package luckyhand

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

func isReroll(label string, seats, hands int) bool {
	roll, ok := poker.ParseLabel(label, "h", hands, seats)
	return ok && roll == rerollSuffix
}

// rerollRound lets everyone still in, all-in or not, replace one die in turn.
type rerollRound struct{}

func (rerollRound) Seats(s *dicepoker.State) []int { return s.StillIn() }

func (rerollRound) ToAct(s *dicepoker.State) []int { return s.Waiting[:1] }

func (rerollRound) Choices(*dicepoker.State, int) []engine.Choice {
	return []engine.Choice{
		{Action: engine.Action{Name: dicepoker.Keep}},
		dicepoker.DieChoice(dicepoker.Reroll, 1),
		dicepoker.DieChoice(dicepoker.Reroll, 2),
		dicepoker.DieChoice(dicepoker.Reroll, 3),
	}
}

func (rerollRound) Default(*dicepoker.State, int) engine.Action {
	return engine.Action{Name: dicepoker.Keep}
}

func (rerollRound) Play(s *dicepoker.State, table *engine.Table, seat int, action engine.Action) {
	if action.Name == dicepoker.Reroll {
		s.Cup(seat).Dice[action.Args[dicepoker.Die]-1] = rollAgain(table, s.Hand, seat)
	}
}

func rollAgain(table *engine.Table, hand, seat int) int {
	return table.Roll(dicepoker.RerollLabel(hand, seat), faces)
}
