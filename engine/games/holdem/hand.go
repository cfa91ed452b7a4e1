package holdem

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// street is a phase of a hand: some cards for the board, and a betting round.
type street struct {
	name  string
	title string // For pages.
	gist  string // For players.
	board int    // How many cards the board has by then.
}

var streets = [...]street{
	{"preflop", "Before the flop", "no-limit betting, before any board card", 0},
	{"flop", "The flop", "no-limit betting, with two board cards to come", 3},
	{"turn", "The turn", "no-limit betting, with one board card to come", 4},
	{"river", "The river", "last no-limit betting before the showdown", 5},
}

// streetNamed returns the zero street for a name that the game does not have.
func streetNamed(name string) street {
	for _, st := range streets {
		if st.name == name {
			return st
		}
	}
	return street{}
}

// advance runs through streets and hands until someone must move or the game ends.
func (s *state) advance(table *engine.Table) {
	for s.Actor == 0 {
		if s.Contested() && s.Street+1 < len(streets) {
			s.nextStreet(table)
			continue
		}
		s.settle(table)
		if s.Hand >= table.Options["hands"] || s.Solvent() < 2 {
			s.Over = true
			return
		}
		s.MoveButton()
		s.deal(table)
	}
}

// deal begins the next hand. Seats that are out draw cards too, so that nobody's
// cards depend on how earlier hands went.
func (s *state) deal(table *engine.Table) {
	s.Hand++
	s.Street, s.Moves, s.Omitted = 0, s.Moves[:0], 0
	s.Holes = make([][holeSize]card, table.Seats)
	for i, number := range table.Deal(deckSize, labels(s.Hand, table.Seats)...) {
		if hole := i - boardSize; hole < 0 {
			s.Board[i] = card(number)
		} else {
			s.Holes[hole/holeSize][hole%holeSize] = card(number)
		}
	}
	s.Blinds.Small, s.Blinds.Big = s.PostBlinds(table.Options["small_blind"], table.Options["big_blind"])
	table.Announce(kindBlinds, s.Blinds)
}

func (s *state) nextStreet(table *engine.Table) {
	before := streets[s.Street].board
	s.Street++
	s.StartRound()
	board := s.openBoard()
	table.Announce(kindBoard, boardStep{Phase: streets[s.Street].name, Cards: board[before:], Board: board})
}

// openBoard returns a copy of the board cards that are face up.
func (s *state) openBoard() []card { return slices.Clone(s.Board[:streets[s.Street].board]) }

// settle pays the pots, after a showdown if the hand is still contested.
func (s *state) settle(table *engine.Table) {
	last := result{Hand: s.Hand, Shown: []shown{}, Board: s.openBoard()}
	worth := func(seat int) value { return handValue(s.Holes[seat-1][:], last.Board) }
	for i, hole := range s.Holes {
		if s.Contested() && s.Players[i].In() {
			rank, _, _ := worth(i + 1).parts()
			last.Shown = append(last.Shown, shown{Seat: i + 1, Cards: hole, Rank: rank.String()})
		}
	}
	last.Pots = s.Settle(func(seat int) int { return int(worth(seat)) })
	s.Last = &last
	table.Announce(poker.KindHand, handStep{result: last, Chips: s.Stacks()})
}
