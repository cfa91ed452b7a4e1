// Package dicepoker is what the dice games share: the course of a hand from
// ante to showdown, each seat's view of it, its words and its odds.
package dicepoker

import (
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/poker"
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
	poker.Banker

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
	oddsOnce sync.Once
	odds     *Odds
	anyRoll  Spread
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
	table.Picture(s)
	s.advance(table)
	return s
}

// DieChoice offers an action on the die in a position.
func DieChoice(action string, position int) engine.Choice {
	return engine.Choice{Action: engine.Action{Name: action, Args: engine.Args{Die: position}}}
}

// phaseNamed returns the zero Phase for a name that the game does not have.
func (g *Game) phaseNamed(name string) Phase {
	for _, phase := range g.Phases {
		if phase.Name == name {
			return phase
		}
	}
	return Phase{}
}
