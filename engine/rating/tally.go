// Package rating fits Bradley–Terry ratings to the results of games. They depend
// only on whole-number tallies, so the order of the games cannot matter.
package rating

import (
	"cmp"
	"slices"
)

// Player is a registered agent or a kind of house bot.
type Player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

func comparePlayers(a, b Player) int {
	if a.Bot != b.Bot && a.Bot {
		return -1
	} else if a.Bot != b.Bot {
		return 1
	}
	return cmp.Compare(a.Name, b.Name)
}

// Result is one seat's score in a finished game.
type Result struct {
	Player
	Score int `json:"score"`
}

// Tally adds up how A has done against B or, if they are the same, A's own games.
type Tally struct {
	A Player `json:"a"`
	B Player `json:"b"`

	// Wins and Losses are A's, in units of evidence. A tie adds half to each.
	Wins   int `json:"wins,omitempty"`
	Losses int `json:"losses,omitempty"`

	// A kind of bot can hold several seats in one game.
	Games int `json:"games,omitempty"`
	Seats int `json:"seats,omitempty"`
	Score int `json:"score,omitempty"`
}

// Plus adds another tally of the same players.
func (t Tally) Plus(other Tally) Tally {
	return Tally{
		A: other.A, B: other.B, Wins: t.Wins + other.Wins, Losses: t.Losses + other.Losses,
		Games: t.Games + other.Games, Seats: t.Seats + other.Seats, Score: t.Score + other.Score,
	}
}

// unitsPerWin divides evenly by every weight up to a table of six.
const unitsPerWin = 840

// Tallies returns what one game adds: a tally for each player and for each pair.
func Tallies(results []Result) []Tally {
	// A seat's results against its rivals share its luck, so at a table of n they
	// vary (n+1)/3 times as much as separate games would, and count that much less.
	half := 3 * unitsPerWin / (len(results) + 1) / 2

	var tallies []Tally
	add := func(t Tally) *Tally {
		i := slices.IndexFunc(tallies, func(held Tally) bool { return held.A == t.A && held.B == t.B })
		if i < 0 {
			i, tallies = len(tallies), append(tallies, Tally{})
		}
		tallies[i] = tallies[i].Plus(t)
		return &tallies[i]
	}
	for _, a := range results {
		add(Tally{A: a.Player, B: a.Player, Seats: 1, Score: a.Score}).Games = 1
		for _, b := range results {
			if lead := cmp.Compare(a.Score, b.Score); comparePlayers(a.Player, b.Player) < 0 {
				add(Tally{A: a.Player, B: b.Player, Wins: half * (1 + lead), Losses: half * (1 - lead)})
			}
		}
	}
	return tallies
}
