package tools

import (
	"context"
	"errors"
	"fmt"
)

// seat is the model's place at one table.
type seat struct {
	sessionID string
	token     string // Empty where the key holds the seat.
	table     Table
}

// seatKeeper carries a model's seats, and what it has seen at them, from one call
// to the next. It ensures that nothing meant for one turn lands in a later one.
type seatKeeper interface {
	// find returns nil unless a seat is kept at the table.
	find(server Backend, sessionID string) (*seat, error)

	// noteShown records a position that is about to be shown, and may add to it.
	noteShown(ctx context.Context, at *seat, shown *position)

	// turnOfMove returns the turn that a move is for, given any that the model named.
	turnOfMove(at *seat, named *int) (int, error)

	// turnOfMessage returns the turn that a chat line is held to, or nil if it may be said in any.
	turnOfMessage(ctx context.Context, at *seat, named *int) (*int, error)

	// lockJoining admits one join at a time, since a second seat would take the place of the first.
	lockJoining() (unlock func())
}

func (p *player) seatWith(sessionID, token string) *seat {
	return &seat{sessionID, token, p.server.Table(sessionID, token)}
}

var errNoSessionID = errors.New(`"session_id" is missing`)

// seatAt returns the model's seat. An agent's key holds its seats with nothing kept.
func (p *player) seatAt(sessionID string) (*seat, error) {
	switch held, err := p.seats.find(p.server, sessionID); {
	case held != nil || err != nil:
		return held, err
	case p.stateless && !p.hasKey:
		return nil, errNoHandle
	case sessionID == "":
		return nil, errNoSessionID
	case !p.hasKey:
		return nil, noSeat(sessionID)
	}
	return p.seatWith(sessionID, ""), nil
}

func noSeat(sessionID string) error {
	return fmt.Errorf("you have no seat at %q: take one with join_table or start_table", sessionID)
}
