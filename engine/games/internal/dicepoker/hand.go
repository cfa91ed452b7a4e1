package dicepoker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Result is how a hand ended. Shown is empty if all but one player folded.
type Result struct {
	Hand  int           `json:"hand"`
	Pots  []betting.Pot `json:"pots"`
	Shown []Shown       `json:"shown"`
}

// Shown is one seat's dice at a showdown.
type Shown struct {
	Seat int       `json:"seat"`
	Dice dice.Hand `json:"dice"`
	Rank string    `json:"rank"`
}

// HandStep is the facts of a "hand" step: the result, and the stacks after it.
type HandStep struct {
	Result
	Chips []int `json:"chips"`
}

// advance runs through phases and hands until someone must move or the game ends.
func (s *State) advance(table *engine.Table) {
	for s.Actor == 0 && len(s.Waiting) == 0 {
		if s.Contested() && s.Phase+1 < len(s.game.Phases) {
			s.begin(s.Phase + 1)
			continue
		}
		s.settle(table)
		if s.Hand >= table.Options["hands"] || s.Solvent() < 2 {
			s.Phase = len(s.game.Phases)
			return
		}
		s.MoveButton()
		s.deal(table)
	}
}

func (s *State) begin(phase int) {
	s.Phase = phase
	if round := s.phase().Round; round != nil {
		s.Waiting = round.Seats(s)
	} else {
		s.StartRound()
	}
}

// deal begins the next hand. The ante is 1 in a game that has no such option.
func (s *State) deal(table *engine.Table) {
	s.Hand++
	s.Moves = s.Moves[:0]
	s.Ante(max(1, table.Options["ante"]))
	clear(s.Cups)
	for _, seat := range s.StillIn() {
		for i, roll := range [...]string{"/d1", "/d2", "/d3"} {
			s.Cup(seat).Dice[i] = table.Roll(poker.Label("h", s.Hand, seat, roll), s.game.Faces)
		}
	}
	s.begin(0)
}

// settle pays the pots, after a showdown if the hand is still contested.
func (s *State) settle(table *engine.Table) {
	result := Result{Hand: s.Hand, Shown: []Shown{}}
	if s.Contested() {
		result.Shown = s.showdown()
	}
	result.Pots = s.Settle(func(seat int) int { return s.game.Order.Strength(s.Cup(seat).Dice) })
	s.Last = &result
	table.Announce(poker.KindHand, HandStep{Result: result, Chips: s.Stacks()})
}

func (s *State) showdown() []Shown {
	shown := make([]Shown, 0, len(s.Cups))
	for i := range s.Cups {
		if cup := &s.Cups[i]; s.Players[i].In() {
			cup.Open = 0b111
			shown = append(shown, Shown{Seat: i + 1, Dice: cup.Dice, Rank: cup.Dice.Rank().String()})
		}
	}
	return shown
}
