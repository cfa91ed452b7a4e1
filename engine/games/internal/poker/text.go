package poker

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine/betting"
)

// Text is a description being written. A part that follows others begins with
// its own space or line break.
type Text struct {
	strings.Builder

	// You is the reader's seat, or 0.
	You int

	// Names, if given, stand in for seat numbers in Who.
	Names []string

	// phase is the phase of the last move written, so that Mover can tell when a new one begins.
	phase string
}

// Say writes some words.
func (t *Text) Say(words ...string) {
	for _, word := range words {
		t.WriteString(word)
	}
}

// SayNumber writes some words and then a number.
func (t *Text) SayNumber(words string, n int) { t.Say(words, strconv.Itoa(n)) }

// Who names a seat.
func (t *Text) Who(seat int) {
	if t.Names == nil {
		t.SayNumber(" Seat ", seat)
	} else {
		t.Say(" ", t.Names[seat-1])
	}
}

// List writes each of some numbers, as in " Seat 1 and Seat 3".
func (t *Text) List(numbers []int, write func(int)) {
	for i, n := range numbers {
		if i > 0 {
			t.Say(" and")
		}
		write(n)
	}
}

// Heading writes the first line. The gist says what happens in the phase.
func (t *Text) Heading(s Summary, hands int, gist string) {
	t.SayNumber("Hand ", s.Hand)
	t.SayNumber(" of ", hands)
	if s.Phase == Over {
		t.Say(" was the last.")
		return
	}
	t.Say(", phase ", s.Phase, " (", gist, ").")
	t.SayNumber(" Seat ", s.Button)
	t.Say(" has the button.")
}

// Stack begins a player's line. It leaves the sentence open, unless the player is out.
func (t *Text) Stack(s Summary, p Player) {
	t.SayNumber("\nSeat ", p.Seat)
	if p.Seat == t.You {
		t.Say(" (you)")
	}
	if p.Status == Out {
		t.Say(": out of the game.")
		return
	}
	t.Say(": ", betting.Chips(p.Chips))
	if p.Bet > 0 {
		t.SayNumber(" in hand and ", p.Bet)
		t.Say(" bet this round")
	}
	switch {
	case p.Status == Folded:
		t.Say(", folded")
	case p.Status == AllIn && s.Phase != Over:
		t.Say(", all-in")
	}
}

// Pot begins the line about the pot.
func (t *Text) Pot(s Summary) { t.Say("\nPot: ", betting.Chips(s.Pot), ".") }

// Price tells the reader what a call costs, if it can still bet.
func (t *Text) Price(s Summary, me Player) {
	switch {
	case me.Status != In:
	case s.ToCall == 0:
		t.Say(" You have nothing to call.")
	case s.ToCall == me.Chips:
		t.Say(" A call costs you ", betting.Chips(s.ToCall), ", all that you have.")
	default:
		t.Say(" A call costs you ", betting.Chips(s.ToCall), ".")
	}
}

// Mover begins the sentence for one of the hand's moves, with a line for each phase.
func (t *Text) Mover(m Move) {
	if m.Phase != t.phase {
		t.phase = m.Phase
		t.Say("\n  ", m.Phase, ":")
	}
	t.Who(m.Seat)
}

// Action writes the words that follow a mover's name, as in " raises to 8".
func (t *Text) Action(name string, amount int) {
	switch {
	case amount == 0:
		t.Say(" ", name, "s")
	case name == betting.Raise:
		t.SayNumber(" raises to ", amount)
	default:
		t.SayNumber(" bets ", amount)
	}
}

// Ending begins a hand's result.
func (t *Text) Ending(hand int, showdown bool) {
	t.SayNumber("Hand ", hand)
	if showdown {
		t.Say(" ended in a showdown.")
	} else {
		t.Say(" ended when all but one had folded.")
	}
}

// Winners says who took each pot.
func (t *Text) Winners(pots []betting.Pot) {
	for i, pot := range pots {
		verb, kind := " won", " the pot of "
		if len(pot.Winners) > 1 {
			verb = " split"
		}
		if i > 0 {
			kind = " a side pot of "
		}
		t.List(pot.Winners, t.Who)
		t.Say(verb, kind, betting.Chips(pot.Amount), ".")
	}
}
