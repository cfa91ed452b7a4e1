// Package engine holds the rules of play: what a game is, and the pure steps
// that take a session from one position to the next. Time and dice come in as
// arguments, so a seed and the steps reproduce a game exactly.
package engine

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

// Recaller is a Game that can be replayed from its steps when the seed is withheld.
type Recaller interface {
	// ShownRolls returns a value for Table.Fixed: by label, each roll that the
	// steps show, and 0 for every other, which a Scene draws as unseen. The
	// steps may come from a damaged record.
	ShownRolls(seats int, options map[string]int, steps []Step) map[string]int
}

// Documenter is a Game whose state is described in the API's reference, from
// which clients' types are generated. Any other's is given as an object.
type Documenter interface {
	// StateSchema returns a JSON Schema, with no $ref, that whatever State.View returns fits.
	StateSchema() []byte
}
