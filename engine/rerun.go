package engine

import (
	"encoding/json"
	"fmt"
	"slices"
)

// movesPerCheckpoint bounds how far back a transcript's page must start to
// rebuild the position.
const movesPerCheckpoint = 16

// checkpoint is the position before a move, which that move's step may hold.
type checkpoint struct {
	State json.RawMessage `json:"before,omitempty"`
	Turn  int             `json:"turn,omitempty"`
	Moves int             `json:"moves,omitempty"`
	DueAt millis          `json:"deadline,omitempty"`
}

// IsCheckpoint reports whether a Replay or a Transcriber can begin at this step.
func (r RawStep) IsCheckpoint() bool { return r.before.State != nil }

// nextCheckpoint returns what the next move's step is to hold, which is mostly nothing.
func (s *Session) nextCheckpoint() checkpoint {
	if (s.data.Moves+1)%movesPerCheckpoint != 0 {
		return checkpoint{}
	}
	return checkpoint{State: mustJSON(s.state), Turn: s.data.Turn, Moves: s.data.Moves, DueAt: s.data.DueAt + s.data.Lag.Opened}
}

// rerun rebuilds a session's past positions by playing its steps again.
type rerun struct {
	session *Session

	// past is the session as it was, but with no chat and nobody away. Its
	// state is nil before the start.
	past *Session

	// movers is set during a move, to the seats that were to act as it began.
	movers []int
}

func (s *Session) rerun() rerun {
	past := *s
	past.state, past.data.Recent, past.data.Asides, past.data.Removals = nil, nil, nil, nil
	past.data.Status, past.data.Turn, past.data.Moves, past.data.EndedAt = Active, 0, 0, 0
	past.data.Seats = make([]seat, len(s.data.Seats))
	for i, now := range s.data.Seats {
		past.data.Seats[i] = seat{Name: now.Name, Bot: now.Bot, Registered: now.Registered}
	}
	return rerun{session: s, past: &past}
}

// play applies a start or a move. It calls onAnnounce at each Table.Announce, and
// onPicture, which may be nil, at each Table.Picture.
func (r *rerun) play(step Step, onAnnounce func(), onPicture func(State)) error {
	past, table, opensTurn := r.past, r.past.table(), true
	table.onAnnounce, table.onPicture, past.data.Seq = onAnnounce, onPicture, step.Seq
	switch {
	case step.Kind == KindStart:
		r.movers = []int{}
		past.state = past.game.Start(table)
		r.movers = nil
	case past.state == nil || !past.IsToAct(step.Seat):
		return outOfOrder(step)
	default:
		past.data.Moves++
		r.movers = slices.Clone(past.toAct())
		opensTurn = Apply(past.state, table, step.Seat, *step.Action)
		r.movers = nil
	}
	if at := millisOf(step.At.Time); len(past.toAct()) == 0 {
		past.data.Status, past.data.EndedAt, past.data.DueAt = Finished, at, 0
	} else if opensTurn {
		past.data.Turn, past.data.DueAt = past.data.Turn+1, at.plusSeconds(past.data.TurnSeconds)
	}
	return nil
}

func outOfOrder(step Step) error {
	return fmt.Errorf("step %d does not follow from the steps before it", step.Seq)
}

// restore takes up the position that a step's checkpoint holds.
func (r *rerun) restore(raw RawStep) error {
	past, before := r.past, raw.before
	past.state = past.game.NewState()
	past.data.Seq, past.data.Turn, past.data.Moves, past.data.DueAt = raw.step.Seq-1, before.Turn, before.Moves, before.DueAt
	return checkFormat("position", firstFormat, json.Unmarshal(before.State, past.state))
}

// viewOf returns the past position as a viewer saw it. A game cannot be asked
// what comes next in the middle of a move, so that view has no legal actions.
func (r *rerun) viewOf(viewer int) *View {
	if r.movers == nil {
		return r.past.wordlessView(viewer)
	}
	view := r.past.positionView(viewer)
	view.ToAct = r.movers
	return view
}
