package holdem

import (
	"github.com/parlor/parlor/engine/betting"
)

// The kinds of step that the game announces, besides poker.KindHand.
const (
	kindBlinds = "blinds"
	kindBoard  = "board"
)

// blinds are a hand's forced bets, and the facts of a "blinds" step.
type blinds struct {
	Small betting.Blind `json:"small"`
	Big   betting.Blind `json:"big"`
}

// boardStep is the facts of a "board" step: a street's new cards, and the board with them.
type boardStep struct {
	Phase string `json:"phase"`
	Cards []card `json:"cards"`
	Board []card `json:"board"`
}

// result is how a hand ended. Shown is empty if all but one player folded.
type result struct {
	Hand  int           `json:"hand"`
	Pots  []betting.Pot `json:"pots"`
	Shown []shown       `json:"shown"`
	Board []card        `json:"board"`
}

// isOfHand reports whether r is the result of this hand. It may be called on nil.
func (r *result) isOfHand(hand int) bool { return r != nil && r.Hand == hand }

// shown is one seat's cards at a showdown.
type shown struct {
	Seat  int            `json:"seat"`
	Cards [holeSize]card `json:"cards"`
	Rank  string         `json:"rank"`
}

// handStep is the facts of a "hand" step: the result, and the stacks after it.
type handStep struct {
	result
	Chips []int `json:"chips"`
}
