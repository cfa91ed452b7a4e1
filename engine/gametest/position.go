package gametest

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// position is a session, with the steps that led to it from the one before.
type position struct {
	*engine.Session
	steps []engine.RawStep

	// sinceCheckpoint are the steps that a transcript needs before those.
	sinceCheckpoint []engine.RawStep
}

type seatMove struct {
	seat int
	engine.Move
}

// joinAsides turns a journal's entries into steps, each with its asides.
func joinAsides(entries []engine.RawStep) (steps []engine.RawStep) {
	var gatherer engine.Gatherer
	for _, entry := range entries {
		if step, isWhole := gatherer.Add(entry); isWhole {
			steps = append(steps, step)
		}
	}
	return steps
}

// after returns the position that a move leads to.
func (at position) after(move seatMove) (position, error) {
	session, entries, err := at.Act(move.seat, move.Move, at.Turn(), now)
	earlier := slices.Concat(at.sinceCheckpoint, at.steps)
	if first := slices.IndexFunc(at.steps, engine.RawStep.IsCheckpoint); first >= 0 {
		earlier = at.steps[first:]
	}
	return position{session, joinAsides(entries), earlier}, err
}

// try returns the error that a move would get, or nil.
func (at position) try(seat int, action engine.Action) error {
	_, _, err := at.Act(seat, engine.Move{Action: action}, at.Turn(), now)
	return err
}

// silencedIfMuted returns the move without its words, if its seat may not talk.
func (at position) silencedIfMuted(move seatMove) seatMove {
	if move.Say != "" && at.View(move.seat).Voice.Muted != "" {
		move.Say, move.To = "", 0
	}
	return move
}

func (at position) toAct() []int { return at.View(engine.Spectator).ToAct }

// stepsSeenBy returns the position's own steps as a viewer may see them.
func (at position) stepsSeenBy(viewer int) (steps []engine.Step) {
	for _, raw := range at.steps {
		steps = append(steps, at.Show(raw, viewer))
	}
	return steps
}
