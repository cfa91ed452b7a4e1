// Package dicepoker is what the dice games share: the course of a hand from
// ante to showdown, each seat's view of it, its words and its odds.
package dicepoker

import (
	"strconv"
	"strings"
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
)

// The names of the actions on dice, and of their argument.
const (
	Keep   = "keep"
	Reroll = "reroll"
	Reveal = "reveal"
	Die    = "die"
)

// Game is one dice game's rules. It is an engine.Game, Roller and Illustrator.
type Game struct {
	About  engine.Info
	Faces  int
	Order  dice.Order
	Phases []Phase

	// FirstButton chooses the seat that has the button in the first hand.
	FirstButton func(table *engine.Table) int

	// OwnRoll reports whether a label names a roll of the game's other than the deal.
	OwnRoll func(label string, seats, hands int) bool

	// NarrateOwn puts the steps that only this game announces into words.
	NarrateOwn func(step engine.Step, names []string) string

	// These serve Strength, and are made on its first use.
	rankRolls sync.Once
	odds      *Odds
	anyRoll   Spread
}

// Phase is one part of a hand: a betting round, unless Round is set.
type Phase struct {
	Name  string
	Title string // For pages.

	// Gist tells a player in a few words what happens in the phase.
	Gist string

	Limit betting.Limit
	Round Round
}

// Round is a phase in which players act on their dice. It lasts until
// State.Waiting is empty.
type Round interface {
	// Seats lists who will move in the round. None skips it.
	Seats(s *State) []int

	// ToAct returns those of s.Waiting who must move now.
	ToAct(s *State) []int

	// Choices lists a seat's choices, and Default is the one for a missed deadline.
	Choices(s *State, seat int) []engine.Choice
	Default(s *State, seat int) engine.Action

	// Play applies the move of a seat that has just left s.Waiting.
	Play(s *State, table *engine.Table, seat int, action engine.Action)
}

// Info describes the game.
func (g *Game) Info() engine.Info { return g.About }

// NewState returns an empty position that plays by these rules.
func (g *Game) NewState() engine.State { return &State{game: g} }

// Start deals the first hand. Antes alone can play a game to its end.
func (g *Game) Start(table *engine.Table) engine.State {
	s := &State{
		game:  g,
		Table: betting.NewTable(table.Seats, table.Options["chips"], g.FirstButton(table)),
		Cups:  make([]Cup, table.Seats),
	}
	s.deal(table)
	s.advance(table)
	return s
}

// Sides returns the size of the die that a label rolls, or 0 if there is no such roll.
func (g *Game) Sides(label string, seats int, options map[string]int) int {
	hands := options["hands"]
	roll, ok := SeatRoll(label, "h", hands, seats)
	if ok && (roll == "/d1" || roll == "/d2" || roll == "/d3") || g.OwnRoll(label, seats, hands) {
		return g.Faces
	}
	return 0
}

// Label names a seat's roll in a numbered hand or round, as in "h3/s2/d1".
func Label(prefix string, number, seat int, roll string) string {
	return prefix + strconv.Itoa(number) + "/s" + strconv.Itoa(seat) + roll
}

// SeatRoll undoes Label, and returns its last part. It accepts only the very
// spelling that Label writes, since any other would fix a die that is never rolled.
func SeatRoll(label, prefix string, maxNumber, seats int) (roll string, ok bool) {
	rest, ok := cutNumber(label, prefix, maxNumber)
	if !ok {
		return "", false
	}
	return cutNumber(rest, "/s", seats)
}

// cutNumber removes a prefix and the number after it, which must be from 1 to most.
func cutNumber(text, prefix string, most int) (rest string, ok bool) {
	text, ok = strings.CutPrefix(text, prefix)
	digits, _, _ := strings.Cut(text, "/")
	n, err := strconv.Atoi(digits)
	return text[len(digits):], ok && err == nil && n >= 1 && n <= most && strconv.Itoa(n) == digits
}

// Options returns the settings that every dice game has, with these defaults.
func Options(chips, hands int) map[string]engine.Option {
	return map[string]engine.Option{
		"chips": {Default: chips, Min: 1, Max: MaxChips, Description: "Chips that each seat starts with."},
		"hands": {Default: hands, Min: 1, Max: 200, Description: "Hands to play, unless one seat wins every chip sooner."},
	}
}

// MaxChips is the largest starting stack, and the largest ante.
const MaxChips = 1_000_000

// Scoring says what a dice game's score means.
const Scoring = "Chips held when the game ends."

// Score is the kind of score that a dice game has.
var Score = engine.ScoreKind{Unit: "chips", ZeroSum: true}

// DieChoice offers an action on the die in a position.
func DieChoice(action string, position int) engine.Choice {
	return engine.Choice{Action: engine.Action{Name: action, Args: engine.Args{Die: position}}}
}
