package web

import (
	"encoding/json"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// seating is the panel by which a person takes a seat, invites others, or goes back to a seat.
type seating struct {
	*engine.View
	InviteOnly bool
}

func (s *Site) seatingOf(view *engine.View) seating { return seating{view, s.arena.InviteOnly()} }

// Invites reports whether a person who sits here is offered a link with which to invite others.
func (s seating) Invites() bool { return s.Status == engine.Waiting && !s.Rated }

// TakesGuests reports whether a seat is open to anyone who has the address.
func (s seating) TakesGuests() bool { return s.Invites() && wire.HasFreeSeat(s.Seats) }

// FirstView is the JSON that the panel's script goes by, until the page has a newer view.
func (s seating) FirstView() (string, error) {
	view := map[string]any{"id": s.ID, "status": s.Status, "seats": s.Seats}
	if s.Invites() {
		view["deadline"] = s.Deadline
	}
	text, err := json.Marshal(view)
	return string(text), err
}
