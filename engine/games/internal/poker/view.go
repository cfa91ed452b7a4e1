package poker

import "github.com/parlor/parlor/engine/betting"

// The statuses of a player.
const (
	In     = "in"
	Folded = "folded"
	AllIn  = "all_in"
	Out    = "out"
)

// Over is the phase of a finished game.
const Over = "over"

// Summary is the fields with which every poker game's view begins. ToCall is the viewer's own.
type Summary struct {
	Hand   int    `json:"hand"`
	Phase  string `json:"phase"`
	Button int    `json:"button"`
	Pot    int    `json:"pot"`
	ToCall int    `json:"to_call"`
}

// SummaryOf returns the summary for a viewer. One that has no seat has nothing to call.
func SummaryOf(table *betting.Table, hand int, phase string, viewer int) Summary {
	standing := Summary{Hand: hand, Phase: phase, Button: table.Button, Pot: table.Staked()}
	if viewer >= 1 && viewer <= len(table.Players) {
		standing.ToCall = table.ToCall(viewer)
	}
	return standing
}

// Player is a seat in a view, without its dice or cards.
type Player struct {
	Seat   int    `json:"seat"`
	Chips  int    `json:"chips"`
	Bet    int    `json:"bet"`
	Status string `json:"status"`
}

// PlayerOf returns what everyone can see of a seat's chips.
func PlayerOf(table *betting.Table, seat int) Player {
	p := table.Player(seat)
	player := Player{Seat: seat, Chips: p.Chips, Bet: p.Bet, Status: In}
	switch {
	case p.Out:
		player.Status = Out
	case p.Folded:
		player.Status = Folded
	case p.Chips == 0:
		player.Status = AllIn
	}
	return player
}

// InHand reports whether the player can still win the hand.
func (p Player) InHand() bool { return p.Status == In || p.Status == AllIn }

// Move is a move of the present hand, as everyone sees it.
type Move struct {
	Seat   int    `json:"seat"`
	Phase  string `json:"phase"`
	Action string `json:"action"`
	Amount int    `json:"amount,omitempty"`
}
