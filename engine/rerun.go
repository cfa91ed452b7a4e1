package engine

import (
	"encoding/json"
	"fmt"
	"slices"
)

// movesPerCheckpoint bounds how far back a transcript's page must start to
// rebuild the position.
const movesPerCheckpoint = 16

// IsCheckpoint reports whether a Transcriber can begin at this step.
func (r RawStep) IsCheckpoint() bool { return r.before != nil }

// rerun rebuilds a session's past positions by playing its steps again.
type rerun struct {
	session *Session
	state   State // Nil before the start.
}

// play applies a start or a move, and calls onAnnounce at each of the game's announcements.
func (r *rerun) play(step Step, onAnnounce func()) error {
	table := r.session.table()
	table.onAnnounce = onAnnounce
	switch {
	case step.Kind == KindStart:
		r.state = r.session.game.Start(table)
	case r.state == nil || !slices.Contains(r.state.ToAct(), step.Seat):
		return outOfOrder(step)
	default:
		r.state.Play(table, step.Seat, *step.Action)
	}
	return nil
}

func outOfOrder(step Step) error {
	return fmt.Errorf("step %d does not follow from the steps before it", step.Seq)
}

// restore takes up the position that a checkpoint holds.
func (r *rerun) restore(checkpoint RawStep) error {
	r.state = r.session.game.NewState()
	return checkFormat("position", formatVersion, json.Unmarshal(checkpoint.before, r.state))
}

// viewOf has only what Illustrator.Draw is promised, so it is safe in the middle of a move.
func (r *rerun) viewOf(viewer int) *View {
	view := &View{State: r.state.View(viewer), Options: r.session.data.Options}
	if viewer != Spectator {
		view.You = &viewer
	}
	return view
}
