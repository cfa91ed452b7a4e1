// Package engine holds the rules of play: what a game is, and the pure steps
// that take a session from one position to the next. Time and dice come in as
// arguments, so a seed and the steps reproduce a game exactly.
package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

// Game is one version of one game's rules. It holds no position.
type Game interface {
	// Info describes the game. Callers do not change what it returns.
	Info() Info

	// Start returns the opening position.
	Start(table *Table) State

	// NewState returns an empty position for a stored one to be decoded into.
	NewState() State

	// Describe puts view.State into plain words. It calls players by seat
	// number, since the engine adds their names, the chat and the choices.
	// Like Illustrator.Draw, it is also given past positions.
	Describe(view *View) string
}

// State is a position, secrets and all. It is stored as JSON, and must not
// grow with the number of moves played. Seats count from 1.
type State interface {
	// ToAct lists, in seat order, who must move. Several seats make a
	// simultaneous turn, and none means that the game is over. They share it,
	// and its deadline, while each move only takes its own seat from the list.
	ToAct() []int

	// Choices lists what a seat that is to act may do, in a new slice. The
	// engine accepts exactly these.
	Choices(seat int) []Choice

	// Default is the move of a seat that misses its deadline.
	Default(seat int) Action

	// Play applies an action that the engine has matched to a choice.
	Play(table *Table, seat int, action Action)

	// View returns what a seat may see, or a Spectator. It encodes as a JSON
	// object, and shares no memory that Play will change.
	View(seat int) any

	// Scores returns each seat's result once the game is over. Higher is better.
	Scores() []int
}

// Cloner is a State that copies itself faster than a round trip through JSON.
type Cloner interface {
	Clone() State
}

// Explainer is a State that can say why an action is not on offer, as in
// "2 chips to call". It returns "" when it has nothing to add, and tells the
// seat only what its view does.
type Explainer interface {
	WhyNot(seat int, action string) string
}

// Roller is a Game whose rolls can be fixed by label when a session is created.
type Roller interface {
	// Sides returns the size of the die that a label rolls, or 0 if a game with
	// these seats and options has no such roll.
	Sides(label string, seats int, options map[string]int) int
}

// Dealer is a Roller some of whose labels are cards, drawn by Table.Deal. For
// those, Sides returns the size of the deck.
type Dealer interface {
	// Deck names the deck from which a label draws, or returns "" for a die.
	// A session's creator cannot fix one card of a deck twice.
	Deck(label string) string
}

// MaxSeats is the largest table that a game may have.
const MaxSeats = 10

// Info is what players are told about a game.
type Info struct {
	ID           string            `json:"id"`
	Title        string            `json:"title"`
	Summary      string            `json:"summary"`
	Rules        string            `json:"rules" doc:"Plain text, in paragraphs parted by blank lines."`
	RulesVersion int               `json:"rules_version"`
	MinSeats     int               `json:"min_seats"`
	MaxSeats     int               `json:"max_seats"`
	Options      map[string]Option `json:"options"`
	Scoring      string            `json:"scoring" doc:"What a score means."`
	Score        ScoreKind         `json:"score"`
	UsualSeats   int               `json:"usual_seats" doc:"The size of table that suits the game, which the queue uses."`

	// Regular is the house bot that fills the queue's tables and anchors the
	// ratings, so it must not change within a version. It is caller unless set.
	Regular string `json:"-"`

	// Bots are the game's own house bots. Every game also has random and caller.
	Bots map[string]Bot `json:"-"`

	// Speakers has the words of those Bots that talk, under the same names.
	Speakers map[string]Speaker `json:"-"`

	// AboutBots tells a person how each of Bots plays, under the same names.
	AboutBots map[string]string `json:"-"`

	// Sections are the headings and tables that the pages add to Rules.
	Sections []Section `json:"-"`
}

// TableSize returns UsualSeats or, if that is not set, the size nearest to three.
func (info Info) TableSize() int {
	return min(max(cmp.Or(info.UsualSeats, 3), info.MinSeats), info.MaxSeats)
}

// Option is a whole-number setting that a session's creator may change.
type Option struct {
	Default     int    `json:"default"`
	Min         int    `json:"min"`
	Max         int    `json:"max"`
	Description string `json:"description"`
}

// Bot picks one of view.LegalActions from its seat's view alone. It takes any
// randomness from rng, so that its games can be reproduced. The engine leaves
// view.Text empty for its own bots.
type Bot func(view *View, rng *rand.Rand) Action

// Speaker returns what a house bot says with the action that it chose from this
// view, or "". Nothing is said where the bot may not talk.
type Speaker func(view *View, action Action) string

// StateAs returns view.State as the game's own view type, whether the view was
// made in this process or decoded from JSON.
func StateAs[T any](view *View) (*T, error) {
	if state, ok := view.State.(*T); ok {
		return state, nil
	}
	state := new(T)
	data, err := json.Marshal(view.State)
	if err == nil {
		err = json.Unmarshal(data, state)
	}
	if err != nil {
		return nil, fmt.Errorf("read the state of %s: %w", view.Game, err)
	}
	return state, nil
}
