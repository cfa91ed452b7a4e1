package engine

import "slices"

// An aside is something that only its audience may know happened: what a game
// tells one seat, or a message that the game keeps private. A seq of its own
// would give it away, so it is shown inside a step that everyone gets. A message
// is stored at once as an entry of the journal, and joins the step that follows.

// AsidesHeard counts the messages that have reached a seat as asides.
func (s *Session) AsidesHeard(seat int) int {
	if !s.hasSeat(seat) {
		return 0
	}
	return s.seat(seat).Heard
}

func (d *draft) addAside(aside message) {
	aside.Seq = d.data.Seq + 1
	d.data.AsideCount++
	d.steps = append(d.steps, aside.step())
	if len(aside.Audience) == 1 {
		return
	}
	for _, number := range aside.Audience {
		if number != aside.Seat {
			d.seat(number).Heard++
		}
	}
	d.data.Asides = append(slices.Clip(d.data.Asides), aside)
	d.trimAsides()
}

// pendingAsideBytes is the room for an audience's asides that no step holds yet,
// which can be read nowhere but in the snapshot.
const pendingAsideBytes = 24 << 10

// trimAsides drops the oldest. Only lines with the same audience compete for room,
// or one that a seat cannot read would push out one that it can.
func (d *draft) trimAsides() {
	var kept []message
	for i, aside := range d.data.Asides {
		room, later := recentChatBytes, 0
		if aside.Seq > d.data.Seq {
			room = pendingAsideBytes
		}
		for _, other := range d.data.Asides[i+1:] {
			if slices.Equal(other.Audience, aside.Audience) {
				later += other.weight()
			}
		}
		if later == 0 || later+aside.weight() <= room {
			kept = append(kept, aside)
		} else {
			d.countUnread(aside)
		}
	}
	d.data.Asides = kept
}

// SaidAside returns the aside that a move's own "say" became, if there is one.
func (s Step) SaidAside() (Step, bool) {
	for _, aside := range slices.Backward(s.Asides) {
		if aside.Kind == KindMessage {
			return aside, aside.IsSayOf(s)
		}
	}
	return Step{}, false
}

// asidesFor returns the asides that a viewer may read.
func asidesFor(viewer int, asides []Step) (readable []Step) {
	for _, aside := range asides {
		if slices.Contains(aside.Audience, viewer) {
			readable = append(readable, aside)
		}
	}
	return readable
}
