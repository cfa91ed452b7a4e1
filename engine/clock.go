package engine

import "time"

// maxSkew is how far servers' clocks may differ. One that is further behind a
// session's latest commit has been set back.
const maxSkew = millis(60 * 1000)

// clockLag is how far the clock is behind a session's steps, after it was set back. Steps'
// times must stay in order, so they then advance a millisecond at a time until the clock
// catches up. Deadlines follow the clock itself.
type clockLag struct {
	Latest millis `json:"latest,omitempty"` // How far the clock was behind the newest step's time,
	Opened millis `json:"opened,omitempty"` // and behind that of the step that opened the turn, or ended the session.
	Marks  int    `json:"marks,omitempty"`  // The journal's entries that only follow the clock.
}

// lastReading returns what the clock showed at the latest commit.
func (s *snapshot) lastReading() millis { return s.UpdatedAt - s.Lag.Latest }

// AheadOf reports whether the clock has been set back since the session's latest
// commit, and returns what it showed then.
func (s *Session) AheadOf(now time.Time) (shown time.Time, isAhead bool) {
	return s.data.lastReading().time(), s.data.lastReading()-millisOf(now) > maxSkew
}

// FollowClock moves the deadline, or the end of chat, back with a clock that was
// set back, and adds no step. If setBack is 0, for unknown, it takes no time to
// have passed since the latest commit. Unless the session is AheadOf now, it
// returns s and no entries.
func (s *Session) FollowClock(now time.Time, setBack time.Duration) (*Session, []RawStep) {
	next := s.shiftedToClock(now, setBack)
	if next == s {
		return s, nil
	}
	next.data.Lag.Marks++
	return next, []RawStep{s.mark(kindClock, nil)}
}

// shiftedToClock returns the session with its deadline moved back with the clock, or s
// itself if the clock was not set back.
func (s *Session) shiftedToClock(now time.Time, setBack time.Duration) *Session {
	if _, isAhead := s.AheadOf(now); !isAhead {
		return s
	}
	next, shift := *s, max(millis(setBack.Milliseconds()), s.data.lastReading()-millisOf(now))
	next.data.Lag.Latest += shift
	next.data.Lag.Opened += shift
	if !s.data.Status.Ended() {
		next.data.DueAt -= shift
	}
	return &next
}

// readClock sets the time of the steps to come. It never goes back, so a server
// whose clock is a little slow neither puts steps out of order nor shortens a turn.
func (s *snapshot) readClock(now time.Time) {
	reading := max(s.lastReading(), millisOf(now))
	if s.Lag.Latest > 0 {
		s.UpdatedAt++ // Steps of one time are taken to have come together, as a move and its say do.
	}
	s.UpdatedAt = max(s.UpdatedAt, reading)
	s.Lag.Latest = s.UpdatedAt - reading
}
