package liarsdice

import (
	"github.com/parlor/parlor/engine"
)

// result is how a round ended. All of it is public.
type result struct {
	Round      int   `json:"round"`
	Bid        bid   `json:"bid"`
	Challenger int   `json:"challenger"`
	Cups       []cup `json:"cups"`
	Found      int   `json:"found" doc:"The dice that count towards the bid."`
	Wild       int   `json:"wild" doc:"How many of those are wild ones."`
	Loser      int   `json:"loser"`
	DiceLeft   []int `json:"dice_left" doc:"Every seat's dice afterwards."`
}

type cup struct {
	Seat int   `json:"seat"`
	Dice []int `json:"dice"`
}

// resultOf decodes a step that ends a round. It reports false for a step of another kind,
// or a damaged one.
func resultOf(step engine.Step) (result, bool) {
	if step.Kind != roundStep {
		return result{}, false
	}
	return engine.FactsAs[result](step)
}

func (r *result) winner() int {
	if r.Loser == r.Challenger {
		return r.Bid.Seat
	}
	return r.Challenger
}

// challenge opens every cup and takes a die from the loser. It then opens the next round,
// unless one player is left.
func (s *state) challenge(table *engine.Table, challenger int) {
	r := &result{Round: s.Round, Bid: *s.Bid, Challenger: challenger, Loser: challenger}
	for _, p := range s.Players {
		if p.DiceLeft > 0 {
			found, wild := countFace(p.Dice, r.Bid.Face, s.WildOnes)
			r.Cups, r.Found, r.Wild = append(r.Cups, cup{p.Seat, p.Dice}), r.Found+found, r.Wild+wild
		}
	}
	if r.Found < r.Bid.Count {
		r.Loser = r.Bid.Seat
	}
	loser := &s.Players[r.Loser-1]
	if loser.DiceLeft--; loser.DiceLeft == 0 {
		s.Out = append(s.Out, r.Loser)
	}
	for _, p := range s.Players {
		r.DiceLeft = append(r.DiceLeft, p.DiceLeft)
	}
	s.LastRound, s.Mover = r, 0
	table.Announce(roundStep, r)
	if len(s.Out) < len(s.Players)-1 {
		s.openRound(table, r.Loser)
	}
}

// countFace returns how many dice count as a face, and how many of those are wild.
func countFace(dice []int, face int, wildOnes bool) (found, wild int) {
	for _, value := range dice {
		if value == face {
			found++
		} else if wildOnes && value == wildFace {
			wild++
		}
	}
	return found + wild, wild
}
