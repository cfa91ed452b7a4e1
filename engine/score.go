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

// ending is the facts of the last step.
type ending struct {
	Status Status   `json:"status"`
	Scores []int    `json:"scores"`
	Ranks  []int    `json:"ranks"`
	Teams  []string `json:"teams,omitempty"`
	Left   []int    `json:"left,omitempty"` // The seats that rank last for having gone away.

	CalledOff bool `json:"called_off,omitempty"` // Its tournament was cancelled before it began.
}

// ending has no scores unless the game is finished.
func (s *Session) ending() ending {
	end := ending{Status: s.data.Status, Scores: []int{}}
	end.CalledOff = s.data.Status == Cancelled && s.data.Tournament != "" // Such a table starts whoever has come.
	if s.data.Status == Finished {
		end.Scores = s.state.Scores()
		for i, seat := range s.data.Seats {
			if seat.Left {
				end.Left = append(end.Left, i+1)
			}
		}
		if teamed, ok := s.state.(Teamed); ok {
			end.Teams = teamed.Teams()
		}
	}
	end.Ranks = Ranks(end.Scores, end.Left)
	return end
}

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
