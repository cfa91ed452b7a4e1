// Package rating fits Bradley–Terry ratings to the results of games. They depend
// only on whole-number tallies, so the order of the games cannot matter.
package rating

import (
	"cmp"
	"math"
	"slices"
)

// Player is a registered agent or a kind of house bot.
type Player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitempty"`
}

// ComparePlayers puts bots first, and then goes by name.
func ComparePlayers(a, b Player) int {
	return cmp.Or(falseFirst(b.Bot, a.Bot), cmp.Compare(a.Name, b.Name))
}

// Result is one seat's score in a finished game.
type Result struct {
	Player
	Score int    `json:"score"`
	Team  string `json:"team,omitempty"` // With none, the seat is a side of its own.
	Left  bool   `json:"left,omitempty"` // It went away, and so loses to every seat that stayed.
}

// lead is 1 if a finished ahead of b, -1 if behind, and 0 for a tie.
func lead(a, b Result) int {
	switch {
	case a.Left && b.Left:
		return 0
	case a.Left:
		return -1
	case b.Left:
		return 1
	}
	return cmp.Compare(a.Score, b.Score)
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

	Moments Moments `json:"moments,omitzero"`

	// Margins are of the score less the table's mean, once for each game, in
	// 840ths. HouseMargins are those of the games with only house bots for company.
	Margins      Moments `json:"margins,omitzero"`
	HouseMargins Moments `json:"house_margins,omitzero"`
}

// Plus adds another tally of the same players.
func (t Tally) Plus(other Tally) Tally {
	return Tally{
		A: other.A, B: other.B, Wins: t.Wins + other.Wins, Losses: t.Losses + other.Losses,
		Games: t.Games + other.Games, Seats: t.Seats + other.Seats, Score: t.Score + other.Score,
		Moments: t.Moments.plus(other.Moments),
		Margins: t.Margins.plus(other.Margins), HouseMargins: t.HouseMargins.plus(other.HouseMargins),
	}
}

// unitsPerWin is fixed by the stored tallies. A weight that does not divide it
// evenly is rounded down, by less than 1%.
const unitsPerWin = 840

// unitsPerPoint makes a margin a whole number at nearly every size of table.
const unitsPerPoint = 840

// Tallies returns what one game adds: a tally for each player, and for each
// pair of rivals. Teammates say nothing about each other.
func Tallies(results []Result) []Tally {
	sides := sidesOf(results)
	half := weight(sides) / 2

	var tallies []Tally
	add := func(t Tally) *Tally {
		i := slices.IndexFunc(tallies, func(held Tally) bool { return held.A == t.A && held.B == t.B })
		if i < 0 {
			i, tallies = len(tallies), append(tallies, Tally{})
		}
		tallies[i] = tallies[i].Plus(t)
		return &tallies[i]
	}
	for i, a := range results {
		own := add(Tally{A: a.Player, B: a.Player, Seats: 1, Score: a.Score, Moments: momentsOf(a.Score)})
		own.Games, own.Margins = 1, momentsOf(marginOf(a.Player, results))
		if !a.Bot && !slices.ContainsFunc(results, func(b Result) bool { return !b.Bot && b.Player != a.Player }) {
			own.HouseMargins = own.Margins
		}
		for j, b := range results {
			if lead := lead(a, b); sides[i] != sides[j] && ComparePlayers(a.Player, b.Player) < 0 {
				add(Tally{A: a.Player, B: b.Player, Wins: half * (1 + lead), Losses: half * (1 - lead)})
			}
		}
	}
	return tallies
}

// marginOf returns a player's score less the table's mean, in unitsPerPoint. For a bot
// with several seats it takes their mean, since they share their luck.
func marginOf(player Player, results []Result) int {
	var own, seats, total float64
	for _, result := range results {
		if total += float64(result.Score); result.Player == player {
			own, seats = own+float64(result.Score), seats+1
		}
	}
	return int(math.Round(unitsPerPoint * (own/seats - total/float64(len(results)))))
}

// sidesOf numbers each seat's side by the first seat that is on it.
func sidesOf(results []Result) []int {
	sides := make([]int, len(results))
	for i, result := range results {
		if sides[i] = i; result.Team != "" {
			sides[i] = slices.IndexFunc(results, func(other Result) bool { return other.Team == result.Team })
		}
	}
	return sides
}

// weight is the units that one result between rivals is worth. A seat's results
// share its luck: two against one team are the same result, and two against
// different sides have a correlation of a third. Their sum varies more than that
// of separate games would, so they count that much less. At a table of n that
// comes to 3/(n+1) with no teams, and to 2/n with two.
func weight(sides []int) int {
	sizes := make([]int, len(sides))
	for _, side := range sides {
		sizes[side]++
	}
	results, varianceInThirds := 0, 0
	for _, own := range sides {
		rivals := len(sides) - sizes[own]
		for _, other := range sides {
			if other != own {
				results++
				varianceInThirds += 3*sizes[other] + (rivals - sizes[other])
			}
		}
	}
	return 3 * unitsPerWin * results / max(varianceInThirds, 1)
}
