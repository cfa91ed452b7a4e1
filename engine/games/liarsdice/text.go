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
		lines = append(lines, v.LastRound.words(seatName))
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
		lines = append(lines, "  "+p.words())
	}
	if v.Bid == nil {
		return strings.Join(append(lines, "Nobody has bid yet."), "\n")
	}
	return strings.Join(append(lines, fmt.Sprintf("The standing bid is %s, by %s.", v.Bid, seatName(v.Bid.Seat))), "\n")
}

func (*game) Narrate(step engine.Step, names []string) string {
	if r, ok := resultOf(step); ok {
		return r.words(func(seat int) string {
			if seat < 1 || seat > len(names) {
				return seatName(seat)
			}
			return names[seat-1]
		})
	}
	switch {
	case step.Action == nil:
	case step.Action.Name == bidAction:
		return "bids " + ofFace(step.Action.Args[countArg], step.Action.Args[faceArg])
	case step.Action.Name == challengeAction:
		return "challenges"
	}
	return ""
}

// words shows a player's dice only in its own view, so they are "yours".
func (p player) words() string {
	if p.DiceLeft == 0 {
		return seatName(p.Seat) + " is out."
	}
	words := fmt.Sprintf("%s has %s", seatName(p.Seat), diceCount(p.DiceLeft))
	if p.Dice != nil {
		words = fmt.Sprintf("%s (you) has %s: %s", seatName(p.Seat), diceCount(p.DiceLeft), values(p.Dice))
	}
	if p.Bid != nil {
		words += "; last bid " + p.Bid.String()
	}
	return words + "."
}

func (r *result) words(name func(seat int) string) string {
	cups := make([]string, len(r.Cups))
	for i, cup := range r.Cups {
		cups[i] = name(cup.Seat) + " shows " + values(cup.Dice)
	}
	found := ofFace(r.Found, r.Bid.Face)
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

func (b bid) String() string { return ofFace(b.Count, b.Face) }

// ofFace spells the face out, as in "3 fours", so that it cannot be taken for the count.
func ofFace(count, face int) string {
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

func values(dice []int) string {
	words := make([]string, len(dice))
	for i, value := range dice {
		words[i] = strconv.Itoa(value)
	}
	return strings.Join(words, ", ")
}

func seatName(seat int) string { return "Seat " + strconv.Itoa(seat) }
