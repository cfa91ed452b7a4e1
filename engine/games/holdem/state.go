package holdem

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// state is a position. It is stored again on every move, so it holds only the
// present hand and the last one's result.
type state struct {
	betting.Table
	Hand int `json:"hand"`

	// Street indexes streets. It stays where the last hand left it once the game is Over.
	Street int  `json:"street"`
	Over   bool `json:"over,omitempty"`

	// Board has all five cards from the deal, of which the street shows some.
	Board  [boardSize]card  `json:"board"`
	Holes  [][holeSize]card `json:"holes"`
	Blinds blinds           `json:"blinds"`

	// Moves has the hand's latest moves, and Omitted counts those before them.
	Moves   []move  `json:"moves,omitempty"`
	Omitted int     `json:"omitted,omitempty"`
	Last    *result `json:"last,omitempty"`
}

// move is a seat, a street, an index into actions, and the amount or 0. An array
// takes a third of the room of an object in the stored JSON.
type move [4]int

// actions is part of the stored format, so it may only be added to.
var actions = [...]string{betting.Check, betting.Bet, betting.Call, betting.Raise, betting.Fold}

// movesKept bounds a hand's history, since least raises can go on for as long
// as the chips last. With more, a full table's snapshot could pass 4 KB.
const movesKept = 32

// Clone returns a copy to play on. It shares Holes and Last, which are replaced and never changed.
func (s *state) Clone() engine.State {
	clone := *s
	clone.Table = s.Table.Clone()
	clone.Moves = append(make([]move, 0, len(s.Moves)+1), s.Moves...)
	return &clone
}

// ToAct lists who must move.
func (s *state) ToAct() []int {
	if s.Over {
		return []int{}
	}
	return []int{s.Actor}
}

// Choices lists what the seat that is to act may do.
func (s *state) Choices(int) []engine.Choice { return s.Table.Choices(betting.NoLimit) }

// Default checks if that is free, and otherwise folds.
func (s *state) Default(int) engine.Action { return s.Table.Default() }

// WhyNot says why an action is not on offer to the seat that is to act.
func (s *state) WhyNot(seat int, action string) string {
	if s.Over || seat != s.Actor {
		return ""
	}
	return s.Table.WhyNot(betting.NoLimit, action)
}

// Play applies a move, and runs on to the next decision.
func (s *state) Play(table *engine.Table, seat int, action engine.Action) {
	if len(s.Moves) >= movesKept {
		s.Moves = slices.Delete(s.Moves, 0, 1)
		s.Omitted++
	}
	s.Moves = append(s.Moves, move{seat, s.Street, slices.Index(actions[:], action.Name), action.Args[engine.Amount]})
	s.Table.Play(betting.NoLimit, action)
	table.Picture(s)
	s.advance(table)
}

// Scores returns each seat's chips.
func (s *state) Scores() []int { return s.Stacks() }
