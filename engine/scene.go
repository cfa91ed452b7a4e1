package engine

// Illustrator is a Game that pages can draw. One that is not is shown as its text.
type Illustrator interface {
	// Draw pictures view.State. In a replay it is also given the position at
	// each Announce and Picture, with no legal actions and the ToAct from before
	// that move, which is empty at the start.
	// A past view has no chat and no Text.
	Draw(view *View) *Scene

	// Narrate puts one of the game's own steps into sentences, and a move into
	// the words that follow the mover's name, as in "raises to 8". names[0] is
	// seat 1's. It returns "" for a step that it does not know. A secret
	// move may come without its arguments, and what a seat is told has an Audience.
	Narrate(step Step, names []string) string
}

// Scene is a picture of the table. A page leaves out the parts that are empty.
type Scene struct {
	// Chapter counts the parts by which a replay can skip, such as hands.
	Chapter int

	// ChapterName is what such a part is called, as in "round". It is "hand" unless set.
	ChapterName string

	Title string // As in "Hand 2 of 5".
	Phase string // As in "First betting round".
	Pot   *int

	// Board has the cards that all share, and Note is a few words on what else
	// is in the middle, as in "Bid: three 4s".
	Board []Card
	Note  string

	// Settled is true once the chapter's result is on the table.
	Settled bool

	// Places has one entry for each seat, in order.
	Places []Place
}

// Place is what lies in front of one seat.
type Place struct {
	Chips  *int
	Bet    int
	Button bool
	Status string // As in "folded".
	Idle   bool   // The seat has no part in this chapter any more.
	Winner bool   // It has won this chapter. A page marks the game's own winners.

	Dice    []Die
	Cards   []Card
	Role    *Role
	Caption string // A few words more, such as what the dice or cards make.
}

// Card is a playing card. Its Name is a rank and a suit, as in "As" or "Td", or
// is empty if the viewer cannot see it.
type Card struct {
	Name   string
	Public bool // Everyone at the table can see it.
}

// Role is a seat's part in the game. Its Name is empty if the viewer does not know it.
type Role struct {
	Name   string
	Public bool // Everyone at the table knows it.
}

// Die is one die. Its Value is 0 if the viewer cannot see it.
type Die struct {
	Value, Sides int
	Public       bool // Everyone at the table can see it.
}

// Draw returns the picture of a view, or nil if its game has none.
func Draw(game Game, view *View) *Scene {
	if illustrator, ok := game.(Illustrator); ok && view.State != nil {
		return illustrator.Draw(view)
	}
	return nil
}
