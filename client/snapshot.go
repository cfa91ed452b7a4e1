package client

import (
	"bytes"
	"cmp"
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/engine"
)

// snapshot is a view that came in a reply or a frame. Several callers may be
// given the view, and may change it, so the fields that the client itself needs
// are copied out.
type snapshot struct {
	sessionID        string
	seat             int // Or engine.Spectator.
	seq, heard, turn int
	status           engine.Status
	isToAct          bool
	isRegistered     bool // The seat is an agent's.
	isPrivate        bool // The seat's voice is.
	turnLength       time.Duration
	deadline         time.Time // By the server's clock, or zero.

	arrived tick
	at      time.Time

	// needsRecheck is set once a caller has had its chance to act on this view. No frame
	// tells a seat that its turn is over, so only a read can say whether the view still holds.
	needsRecheck atomic.Bool

	raw    []byte
	unused atomic.Pointer[engine.View] // The first caller takes it, and later ones decode raw.
}

// tick is a logical time. It orders requests and frames, which a coarse clock cannot.
type tick uint64

var ticks atomic.Uint64

func nextTick() tick { return tick(ticks.Add(1)) }

func (s *snapshot) UnmarshalJSON(data []byte) error {
	view := new(engine.View)
	if err := json.Unmarshal(data, view); err != nil {
		return err
	}
	s.sessionID, s.seq, s.heard, s.turn, s.status = view.ID, view.Seq, view.AsidesHeard, view.Turn, view.Status
	s.isToAct, s.isPrivate, s.turnLength = len(view.LegalActions) > 0, view.Voice.Private, time.Duration(view.TurnSeconds)*time.Second
	if you := view.You; you != nil {
		s.seat, s.isRegistered = *you, *you >= 1 && *you <= len(view.Seats) && view.Seats[*you-1].Registered
	}
	if view.Deadline != nil {
		s.deadline = view.Deadline.Time
	}
	s.arrived, s.at, s.raw = nextTick(), time.Now(), bytes.Clone(data)
	s.unused.Store(view)
	return nil
}

// view returns a copy that is the caller's own.
func (s *snapshot) view() *engine.View {
	view := s.unused.Swap(nil)
	if view == nil {
		view = new(engine.View)
		_ = json.Unmarshal(s.raw, view) // It has been read once.
	}
	return view
}

func (s *snapshot) isNewerThan(other *snapshot) bool {
	return other == nil || cmp.Or(cmp.Compare(s.seq, other.seq), cmp.Compare(s.heard, other.heard)) > 0
}

func (s *snapshot) isToActOrEnded() bool { return s.isToAct || s.status.Ended() }
