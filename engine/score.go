package engine

import (
	"cmp"
	"slices"
)

// ScoreKind says what sort of number a game's score is. Matches, ratings and
// exports follow it, and gametest holds the game to it.
type ScoreKind struct {
	Unit    string `json:"unit" doc:"What a score counts, in the plural, such as chips."`
	ZeroSum bool   `json:"zero_sum" doc:"Whether one side's gain is the others' loss: at a given table, the sides' scores always have the same total."`
	Teams   bool   `json:"teams" doc:"Whether seats play in teams, whose members share one score. Otherwise each seat is a side of its own."`
}

// Teamed is the State of a game whose ScoreKind has Teams.
type Teamed interface {
	// Teams names each seat's team. It is asked only once the game is over.
	Teams() []string
}

// ScoreUnit returns Score.Unit, or "points" if the game names none.
func (info Info) ScoreUnit() string { return cmp.Or(info.Score.Unit, "points") }

// Ranks gives each seat 1 plus the number that finished ahead of it: those with a
// higher score, except that the seats that left come after all the others.
func Ranks(scores, left []int) []int {
	ranks := make([]int, len(scores))
	for i, score := range scores {
		ranks[i] = 1
		for j, other := range scores {
			hasLeft, otherHasLeft := slices.Contains(left, i+1), slices.Contains(left, j+1)
			if (hasLeft && !otherHasLeft) || (hasLeft == otherHasLeft && other > score) {
				ranks[i]++
			}
		}
	}
	return ranks
}
