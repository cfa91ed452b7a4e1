package werewolf

import (
	"github.com/parlor/parlor/engine"
)

// The kinds of step that the game adds. Only the wolves are told of their pack, and only
// the seer of a sight.
const (
	kindPack    = "pack"
	kindSight   = "sight"
	kindDawn    = "dawn"
	kindVerdict = "verdict"
	kindOutcome = "outcome"
)

// pack is the facts of the step that tells each of two wolves who they both are.
type pack struct {
	Wolves []int `json:"wolves"`
}

// sight is the facts of the step that tells the seer whether its target is a wolf.
type sight struct {
	Player int  `json:"player"`
	Wolf   bool `json:"wolf"`
}

// dawn is the facts of the step that ends a night. Killed is nil if the doctor saved the
// wolves' victim.
type dawn struct {
	Day    int  `json:"day"`
	Killed *int `json:"killed"`
	Role   role `json:"role,omitempty"`
}

// verdict is the facts of the step that ends a vote. PutOut is nil after a tie, or if nobody voted.
type verdict struct {
	Day    int      `json:"day"`
	Votes  []ballot `json:"votes"`
	PutOut *int     `json:"put_out"`
	Role   role     `json:"role,omitempty"`
}

// ballot is one seat's vote. Player is nil if the seat abstained.
type ballot struct {
	Seat   int  `json:"seat"`
	Player *int `json:"player"`
}

// outcome is the facts of the step that ends the game, and shows every role.
type outcome struct {
	Winner string `json:"winner"`
	Roles  []role `json:"roles"`
}

// factsOf returns the zero value for a damaged step.
func factsOf[Facts any](step engine.Step) Facts {
	facts, _ := engine.FactsAs[Facts](step)
	return facts
}
