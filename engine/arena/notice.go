package arena

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// Notice tells of one or more commits: what they added to a session's journal,
// and the session after them.
type Notice struct {
	Session *engine.Session
	entries []engine.RawStep
}

func (s *sessionService) announce(session *engine.Session, entries []engine.RawStep) {
	if s.committed != nil {
		s.committed(Notice{session, entries})
	}
}

func (n Notice) shows(viewer int, match func(engine.Step) bool) bool {
	return slices.ContainsFunc(n.entries, func(entry engine.RawStep) bool { return match(n.Session.Show(entry, viewer)) })
}

func (n Notice) holds(kind string) bool {
	return n.shows(engine.Spectator, func(step engine.Step) bool { return step.Kind == kind })
}

// Reaches reports whether a seat, or a Spectator, can see anything that was
// added. One who cannot must be told nothing, or would learn that an aside was said.
func (n Notice) Reaches(viewer int) bool {
	return n.shows(viewer, func(step engine.Step) bool { return step.Kind != "" })
}

// Moves reports whether the position changed, by a move or by the game's start.
func (n Notice) Moves() bool { return n.shows(engine.Spectator, isPlay) }

func isPlay(step engine.Step) bool {
	return step.Kind == engine.KindMove || step.Kind == engine.KindStart
}

// OpensTurn reports whether the session's present turn began here. A second move
// within the same millisecond is taken for that too.
func (n Notice) OpensTurn() bool {
	began := n.Session.TurnBegan()
	return n.Session.Status() == engine.Active &&
		n.shows(engine.Spectator, func(step engine.Step) bool { return isPlay(step) && step.At.Equal(began) })
}

// Ends reports whether the session was finished or cancelled here.
func (n Notice) Ends() bool { return n.holds(engine.KindEnd) }

// Invites reports whether the session was created here, and with it any invitations.
func (n Notice) Invites() bool { return n.holds(engine.KindCreated) }

// Seats reports whether this seat was taken here.
func (n Notice) Seats(seat int) bool {
	return n.shows(engine.Spectator, func(step engine.Step) bool { return step.Kind == engine.KindJoin && step.Seat == seat })
}

// Follows returns how many entries the journal had before these.
func (n Notice) Follows() int { return n.Session.Entries() - len(n.entries) }
