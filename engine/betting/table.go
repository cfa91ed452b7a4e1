// Package betting keeps the chips of a poker game: antes, blinds, fixed-limit
// and no-limit betting rounds, and pots. It knows nothing of dice or cards.
package betting

import (
	"slices"
	"strconv"
)

// Player is one seat's chips and its part in the hand. The JSON names are short
// because a table is stored again on every move.
type Player struct {
	// Chips are in hand. Staked is all that the seat has put in this hand, and
	// Bet is the part of that from this round.
	Chips  int `json:"c,omitempty"`
	Staked int `json:"s,omitempty"`
	Bet    int `json:"b,omitempty"`

	// Out is set for a seat that had no chips when the hand began.
	Out    bool `json:"o,omitempty"`
	Folded bool `json:"f,omitempty"`

	// Acted is set once the seat has moved in this round. Left is the bet that
	// its latest move left standing: it may raise again once that is fully raised.
	Acted bool `json:"a,omitempty"`
	Left  int  `json:"l,omitempty"`
}

// In reports whether the player can still win the hand.
func (p *Player) In() bool { return !p.Out && !p.Folded }

func (p *Player) canBet() bool { return p.In() && p.Chips > 0 }

// stake moves chips into the pot, or back out of it if the amount is negative.
func (p *Player) stake(amount int) {
	p.Chips -= amount
	p.Staked += amount
}

// Table is the chips of all the seats, which count from 1.
type Table struct {
	Players []Player `json:"players"`
	Button  int      `json:"button"`

	// Actor is the seat that must move, or 0 outside a betting round.
	Actor int `json:"actor,omitempty"`

	// BigBlind and the fields after it are 0 unless the hand began with PostBlinds.
	BigBlind int `json:"big_blind,omitempty"`
	// Floor is the least that a call must match in the first round, even if the
	// big blind could not pay that much.
	Floor int `json:"floor,omitempty"`
	// FullRaise is what the round's last full bet or raise added. It is at least BigBlind.
	FullRaise int `json:"full_raise,omitempty"`
}

// NewTable gives every seat the same number of chips.
func NewTable(seats, chips, button int) Table {
	players := make([]Player, seats)
	for i := range players {
		players[i].Chips = chips
	}
	return Table{Players: players, Button: button}
}

// Clone returns a copy that shares no memory with the table.
func (t *Table) Clone() Table {
	clone := *t
	clone.Players = slices.Clone(t.Players)
	return clone
}

// Player returns the player in a seat.
func (t *Table) Player(seat int) *Player { return &t.Players[seat-1] }

// Ante begins a hand. A seat with no chips is out, and a short one pays what it has.
func (t *Table) Ante(amount int) {
	t.clearHand()
	for i := range t.Players {
		p := &t.Players[i]
		p.stake(min(amount, p.Chips))
	}
	t.returnUnmatched()
}

// clearHand keeps only the stacks and the button.
func (t *Table) clearHand() {
	*t = Table{Players: t.Players, Button: t.Button}
	for i, p := range t.Players {
		t.Players[i] = Player{Chips: p.Chips, Out: p.Chips == 0}
	}
}

// MoveButton passes the button left, to the next seat that has chips.
func (t *Table) MoveButton() {
	t.Button = t.next(t.Button, func(p *Player) bool { return p.Chips > 0 })
}

// StillIn lists the seats that can win the hand, starting left of the button.
func (t *Table) StillIn() []int {
	seats := make([]int, 0, len(t.Players))
	for i := range t.Players {
		if seat := (t.Button+i)%len(t.Players) + 1; t.Player(seat).In() {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Contested reports whether two or more players are still in the hand.
func (t *Table) Contested() bool { return t.count((*Player).In) > 1 }

// CanBet reports whether two or more players who are still in have chips.
func (t *Table) CanBet() bool { return t.count((*Player).canBet) > 1 }

// Solvent counts the seats that have chips in hand.
func (t *Table) Solvent() int {
	return t.count(func(p *Player) bool { return p.Chips > 0 })
}

// Stacks lists each seat's chips in hand.
func (t *Table) Stacks() []int {
	stacks := make([]int, len(t.Players))
	for i, p := range t.Players {
		stacks[i] = p.Chips
	}
	return stacks
}

// next returns the first seat left of the given one that fits, or 0 if none does.
func (t *Table) next(after int, fits func(*Player) bool) int {
	for i := range t.Players {
		if seat := (after+i)%len(t.Players) + 1; fits(t.Player(seat)) {
			return seat
		}
	}
	return 0
}

func (t *Table) count(fits func(*Player) bool) int {
	n := 0
	for i := range t.Players {
		if fits(&t.Players[i]) {
			n++
		}
	}
	return n
}

// Chips writes a number of chips in words, as in "1 chip".
func Chips(n int) string {
	if n == 1 {
		return "1 chip"
	}
	return strconv.Itoa(n) + " chips"
}
