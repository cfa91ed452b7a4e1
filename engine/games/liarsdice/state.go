package liarsdice

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// state is a position. Of a round's bids it keeps only each seat's latest.
type state struct {
	Round     int      `json:"round"`
	WildOnes  bool     `json:"wild_ones"`
	Players   []player `json:"players"`
	Bid       *bid     `json:"bid"`
	LastRound *result  `json:"last_round"`

	// Mover is 0 once the game is over.
	Mover int `json:"mover"`

	// Out lists the seats with no dice, in the order in which they lost them.
	Out []int `json:"out"`
}

type player struct {
	Seat     int   `json:"seat"`
	DiceLeft int   `json:"dice_left"`
	Dice     []int `json:"dice" nullable:"true" doc:"This round's roll, or null if you cannot see it."`
	Bid      *bid  `json:"bid" doc:"The seat's latest bid of this round."`
}

// bid claims that at least Count of all the dice show Face.
type bid struct {
	Seat  int `json:"seat"`
	Count int `json:"count"`
	Face  int `json:"face"`
}

func (s *state) ToAct() []int {
	if s.Mover == 0 {
		return nil
	}
	return []int{s.Mover}
}

func (s *state) Choices(int) []engine.Choice {
	choices, most := make([]engine.Choice, 0, faces+1), s.diceInPlay()
	for face := s.lowestFace(); face <= faces; face++ {
		if least := s.leastCount(face); least <= most {
			choices = append(choices, engine.Choice{Action: bidOf(least, face), Most: engine.Args{countArg: most}})
		}
	}
	if s.Bid != nil {
		choices = append(choices, engine.Choice{Action: engine.Action{Name: challengeAction}})
	}
	return choices
}

func (s *state) Default(int) engine.Action {
	if s.Bid == nil {
		return bidOf(1, s.lowestFace())
	}
	return engine.Action{Name: challengeAction}
}

func (s *state) WhyNot(_ int, action string) string {
	switch action {
	case challengeAction:
		return "nobody has bid in this round"
	case bidAction:
		return "no bid is higher than " + s.Bid.String()
	}
	return ""
}

func (s *state) Play(table *engine.Table, seat int, action engine.Action) {
	if action.Name == challengeAction {
		s.challenge(table, seat)
		return
	}
	s.Bid = &bid{Seat: seat, Count: action.Args[countArg], Face: action.Args[faceArg]}
	s.Players[seat-1].Bid, s.Mover = s.Bid, s.firstWithDice(seat+1)
}

func (s *state) Scores() []int {
	scores := slices.Repeat([]int{len(s.Out)}, len(s.Players))
	for outlasted, seat := range s.Out {
		scores[seat-1] = outlasted
	}
	return scores
}

// Clone shares the cups, the bids and the result, which are replaced but never changed.
func (s *state) Clone() engine.State {
	clone := *s
	clone.Players, clone.Out = slices.Clone(s.Players), slices.Clone(s.Out)
	return &clone
}

func (s *state) openRound(table *engine.Table, opener int) {
	s.Round, s.Bid, s.Mover = s.Round+1, nil, s.firstWithDice(opener)
	for i := range s.Players {
		p := &s.Players[i]
		p.Dice, p.Bid = make([]int, p.DiceLeft), nil
		for die := range p.Dice {
			p.Dice[die] = table.Roll(label(s.Round, p.Seat, die+1), faces)
		}
	}
}

func bidOf(count, face int) engine.Action {
	return engine.Action{Name: bidAction, Args: engine.Args{countArg: count, faceArg: face}}
}

func (s *state) lowestFace() int {
	if s.WildOnes {
		return wildFace + 1
	}
	return 1
}

// leastCount returns the fewest dice of a face that beat the standing bid.
func (s *state) leastCount(face int) int {
	switch {
	case s.Bid == nil:
		return 1
	case face > s.Bid.Face:
		return s.Bid.Count
	}
	return s.Bid.Count + 1
}

func (s *state) diceInPlay() (total int) {
	for _, p := range s.Players {
		total += p.DiceLeft
	}
	return total
}

// firstWithDice returns the first seat that has dice, from this one onwards and wrapping round.
func (s *state) firstWithDice(from int) int {
	for i := from - 1; ; i++ {
		if p := s.Players[i%len(s.Players)]; p.DiceLeft > 0 {
			return p.Seat
		}
	}
}
