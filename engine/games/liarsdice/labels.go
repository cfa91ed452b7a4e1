package liarsdice

import (
	"fmt"

	"github.com/parlor/parlor/engine"
)

const labelFormat = "h%d/s%d/d%d"

func label(round, seat, die int) string { return fmt.Sprintf(labelFormat, round, seat, die) }

// maxRounds returns the length of the longest game: each round costs one die, and the
// winner keeps one.
func maxRounds(seats int, options map[string]int) int { return seats*options[diceOption] - 1 }

// Sides returns the size of the die that a label rolls, or 0 if there is no such roll.
func (*game) Sides(roll string, seats int, options map[string]int) int {
	var round, seat, die int
	if _, err := fmt.Sscanf(roll, labelFormat, &round, &seat, &die); err != nil || roll != label(round, seat, die) {
		return 0
	}
	if min(round, seat, die) < 1 || round > maxRounds(seats, options) || seat > seats || die > options[diceOption] {
		return 0
	}
	return faces
}

// ShownRolls returns each die that a challenge showed, and 0 for every other that the game
// could roll.
func (g *game) ShownRolls(seats int, options map[string]int, steps []engine.Step) map[string]int {
	rolls := map[string]int{}
	for round := range maxRounds(seats, options) {
		for seat := range seats {
			for die := range options[diceOption] {
				rolls[label(round+1, seat+1, die+1)] = 0
			}
		}
	}
	for _, step := range steps {
		result, _ := resultOf(step)
		for _, cup := range result.Cups {
			for i, value := range cup.Dice {
				if roll := label(result.Round, cup.Seat, i+1); value >= 1 && value <= g.Sides(roll, seats, options) {
					rolls[roll] = value
				}
			}
		}
	}
	return rolls
}
