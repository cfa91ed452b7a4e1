package liarsdice

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

func (*game) Describe(seen *engine.View) string {
	v, err := engine.StateAs[view](seen)
	if err != nil {
		return ""
	}
	var lines []string
	if v.LastRound != nil {
		lines = append(lines, v.LastRound.describe(seatName))
	}
	if v.isSettled() {
		return lines[0]
	}
	ones := "Ones are not wild."
	if v.WildOnes {
		ones = "Ones are wild, and cannot be bid."
	}
	lines = append(lines, fmt.Sprintf("Round %d, with %s in play. %s", v.Round, diceCount(v.DiceInPlay), ones))
	for _, p := range v.Players {
		lines = append(lines, "  "+p.describe())
	}
	if v.Bid == nil {
		return strings.Join(append(lines, "Nobody has bid yet."), "\n")
	}
	return strings.Join(append(lines, fmt.Sprintf("The standing bid is %s, by %s.", v.Bid, seatName(v.Bid.Seat))), "\n")
}

func (*game) Narrate(step engine.Step, names []string) string {
	if r, ok := resultOf(step); ok {
		return r.describe(func(seat int) string {
			if seat < 1 || seat > len(names) {
				return seatName(seat)
			}
			return names[seat-1]
		})
	}
	switch {
	case step.Action == nil:
	case step.Action.Name == bidAction:
		return "bids " + countOfFace(step.Action.Args[countArg], step.Action.Args[faceArg])
	case step.Action.Name == challengeAction:
		return "challenges"
	}
	return ""
}

// describe writes a player's line while a round is open. Only the viewer's own dice are
// known then, so known dice mark the viewer.
func (p player) describe() string {
	if p.DiceLeft == 0 {
		return seatName(p.Seat) + " is out."
	}
	line := fmt.Sprintf("%s has %s", seatName(p.Seat), diceCount(p.DiceLeft))
	if p.Dice != nil {
		line = fmt.Sprintf("%s (you) has %s: %s", seatName(p.Seat), diceCount(p.DiceLeft), listDice(p.Dice))
	}
	if p.Bid != nil {
		line += "; last bid " + p.Bid.String()
	}
	return line + "."
}

func (r *result) describe(name func(seat int) string) string {
	cups := make([]string, len(r.Cups))
	for i, cup := range r.Cups {
		cups[i] = name(cup.Seat) + " shows " + listDice(cup.Dice)
	}
	found := countOfFace(r.Found, r.Bid.Face)
	if r.Wild > 0 {
		found += fmt.Sprintf(" (%d wild)", r.Wild)
	}
	fate := "is out"
	if at := r.Loser - 1; at >= 0 && at < len(r.DiceLeft) && r.DiceLeft[at] > 0 {
		fate = fmt.Sprintf("has %d left", r.DiceLeft[at])
	}
	return fmt.Sprintf("Round %d ended: %s. That makes %s, so the bid of %s by %s, challenged by %s, was %t. %s loses a die, and %s.",
		r.Round, strings.Join(cups, "; "), found, r.Bid, name(r.Bid.Seat), name(r.Challenger), r.Found >= r.Bid.Count, name(r.Loser), fate)
}

func (b bid) String() string { return countOfFace(b.Count, b.Face) }

// countOfFace writes a number of dice with the face as a word, as in "3 fours", so that
// the face cannot be taken for the count.
func countOfFace(count, face int) string {
	if face < 1 || face > faces {
		return diceCount(count)
	}
	if count == 1 {
		return "1 " + [...]string{"one", "two", "three", "four", "five", "six"}[face-1]
	}
	return strconv.Itoa(count) + " " + [...]string{"ones", "twos", "threes", "fours", "fives", "sixes"}[face-1]
}

func diceCount(count int) string {
	if count == 1 {
		return "1 die"
	}
	return strconv.Itoa(count) + " dice"
}

func listDice(dice []int) string {
	values := make([]string, len(dice))
	for i, value := range dice {
		values[i] = strconv.Itoa(value)
	}
	return strings.Join(values, ", ")
}

func seatName(seat int) string { return "Seat " + strconv.Itoa(seat) }
