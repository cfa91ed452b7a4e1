package engine

import "slices"

// An aside is something that only its audience may know happened: what a game
// tells one seat, or a message that the game keeps private. A seq of its own
// would give it away, so it is shown inside a step that everyone gets. A message
// is stored at once as an entry of the journal, and joins the step that follows.

// Governor is a State that says who may talk, and who hears, while the game
// runs. The table's own Talk still applies.
type Governor interface {
	Voice(seat int) Voice
}

// Voice is how a seat may talk just now. The zero value is as at any table.
type Voice struct {
	Muted   string `json:"muted,omitempty" doc:"If set, you cannot talk now, and this says why."`
	Private bool   `json:"private,omitempty" doc:"What you say now is an aside: it reaches only heard_by, and nobody else can tell that you spoke."`
	HeardBy []int  `json:"heard_by,omitempty"`
}

// Voice returns how a seat may talk now. HeardBy leaves out the seat itself.
func (s *Session) Voice(seat int) Voice {
	governor, ok := s.state.(Governor)
	if !ok || s.data.Status != Active || s.data.Talk == TalkNone || !s.hasSeat(seat) {
		return Voice{}
	}
	voice := governor.Voice(seat)
	voice.Private = voice.Audience(seat, 0) != nil
	voice.HeardBy = slices.DeleteFunc(slices.Clone(voice.HeardBy), func(other int) bool { return other == seat })
	return voice
}

// Audience returns who may read what a speaker says in this voice, the speaker
// too, or nil if it is no aside. A whisper narrows it to the seat whispered to.
func (v Voice) Audience(speaker, to int) []int {
	if !v.Private && len(v.HeardBy) == 0 {
		return nil
	}
	audience := []int{speaker}
	for _, seat := range v.HeardBy {
		if to == 0 || to == seat {
			audience = append(audience, seat)
		}
	}
	slices.Sort(audience)
	return slices.Compact(audience)
}

// Entries returns the length of the session's journal: its steps, the messages
// that are asides, and its marks. Stores count by it. No viewer may learn it.
func (s *Session) Entries() int {
	return s.data.Seq + s.data.AsideCount + len(s.data.Removals) + s.data.Lag.Marks
}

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

// Gatherer turns a run of a journal's entries into steps, by putting each
// message that is an aside into the step that follows it, and dropping the
// marks. The zero value is ready.
type Gatherer struct{ waiting []Step }

// Add takes the next entry, and reports whether it completes a step.
func (g *Gatherer) Add(entry RawStep) (RawStep, bool) {
	if entry.isMark {
		return RawStep{}, false
	}
	if entry.step.Audience != nil {
		g.waiting = append(g.waiting, entry.step)
		return RawStep{}, false
	}
	if len(g.waiting) > 0 {
		entry.step.Asides, g.waiting = append(g.waiting, entry.step.Asides...), nil
	}
	return entry, true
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

// asidesFor returns nil if the viewer may read none.
func asidesFor(viewer int, asides []Step) (readable []Step) {
	for _, aside := range asides {
		if slices.Contains(aside.Audience, viewer) {
			readable = append(readable, aside)
		}
	}
	return readable
}
