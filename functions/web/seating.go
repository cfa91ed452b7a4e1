package web

import "github.com/parlor/parlor/engine"

// seating is the panel by which a person takes a seat, or goes back to one.
type seating struct {
	*engine.View
	InviteOnly bool
}

func (s *Site) seatingOf(view *engine.View) seating { return seating{view, s.arena.InviteOnly()} }
