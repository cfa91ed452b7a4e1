package dicepoker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
)

// State is a position of a dice game. It is stored again on every move, so it
// holds only the present hand and the last one's result.
type State struct {
	game *Game

	betting.Table
	Hand int `json:"hand"`

	// Phase indexes the game's phases, and is past them once the game is over.
	Phase int   `json:"phase"`
	Cups  []Cup `json:"cups"`

	// Waiting lists who has yet to move in a Round.
	Waiting []int `json:"waiting,omitempty"`

	Moves []move  `json:"moves,omitempty"`
	Last  *Result `json:"last,omitempty"`
}

// Cup is one seat's dice.
type Cup struct {
	Dice dice.Hand `json:"d"`

	// Open has a bit for each position that everyone can see.
	Open uint8 `json:"o,omitempty"`

	// Pick is a position chosen in secret, and not yet shown.
	Pick int `json:"p,omitempty"`
}

// Shows reports whether everyone can see the die in a position.
func (c *Cup) Shows(position int) bool { return c.Open&(1<<(position-1)) != 0 }

// Show lets everyone see the die in a position.
func (c *Cup) Show(position int) { c.Open |= 1 << (position - 1) }

// move is a seat, a phase, an index into actions, and the public argument or 0.
// An array takes a third of the room of an object in the stored JSON.
type move [4]int

// actions is part of the stored format, so it may only be added to.
var actions = []string{betting.Check, betting.Bet, betting.Call, betting.Raise, betting.Fold, Keep, Reroll, Reveal}

// Cup returns a seat's dice.
func (s *State) Cup(seat int) *Cup { return &s.Cups[seat-1] }

// Clone returns a copy to play on. It shares Last, which is never changed.
func (s *State) Clone() engine.State {
	clone := *s
	clone.Table = s.Table.Clone()
	clone.Cups = slices.Clone(s.Cups)
	clone.Waiting = slices.Clone(s.Waiting)
	clone.Moves = append(make([]move, 0, len(s.Moves)+1), s.Moves...)
	return &clone
}

// ToAct lists who must move.
func (s *State) ToAct() []int {
	switch {
	case s.over():
		return []int{}
	case s.phase().Round != nil:
		return slices.Clone(s.phase().Round.ToAct(s))
	}
	return []int{s.Actor}
}

// Choices lists what a seat that is to act may do.
func (s *State) Choices(seat int) []engine.Choice {
	if round := s.phase().Round; round != nil {
		return round.Choices(s, seat)
	}
	return s.Table.Choices(s.phase().Limit)
}

// Default is the move of a seat that misses its deadline.
func (s *State) Default(seat int) engine.Action {
	if round := s.phase().Round; round != nil {
		return round.Default(s, seat)
	}
	return s.Table.Default()
}

// WhyNot says why an action is not on offer to a seat that is to act.
func (s *State) WhyNot(seat int, action string) string {
	if !slices.Contains(s.ToAct(), seat) || !slices.Contains(actions, action) {
		return ""
	}
	if slices.ContainsFunc(s.Choices(seat), func(c engine.Choice) bool { return c.Name == action }) {
		return ""
	}
	phase := s.phase()
	if phase.Round == nil {
		if why := s.Table.WhyNot(phase.Limit, action); why != "" {
			return why
		}
	}
	return "the phase is " + phase.Name + " (" + phase.Gist + ")"
}

// Play applies a move, and runs on to the next decision.
func (s *State) Play(table *engine.Table, seat int, action engine.Action) {
	phase := s.phase()
	s.record(seat, action)
	if phase.Round == nil {
		s.Table.Play(phase.Limit, action)
	} else {
		s.Waiting = slices.DeleteFunc(s.Waiting, func(waiting int) bool { return waiting == seat })
		phase.Round.Play(s, table, seat, action)
	}
	table.Picture(s)
	s.advance(table)
}

// Scores returns each seat's chips.
func (s *State) Scores() []int { return s.Stacks() }

// record adds a move to the hand's public history, which never holds a pick.
func (s *State) record(seat int, action engine.Action) {
	argument := 0
	switch action.Name {
	case Reroll:
		argument = action.Args[Die]
	case betting.Bet, betting.Raise:
		if s.phase().Limit == betting.NoLimit {
			argument = action.Args[engine.Amount]
		}
	}
	s.Moves = append(s.Moves, move{seat, s.Phase, slices.Index(actions, action.Name), argument})
}

func (s *State) phase() *Phase { return &s.game.Phases[s.Phase] }

func (s *State) over() bool { return s.Phase == len(s.game.Phases) }
