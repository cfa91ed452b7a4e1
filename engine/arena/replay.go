package arena

import (
	"context"

	"github.com/parlor/parlor/engine"
)

// Replay shows a session to a spectator, from its first step on. Begin gets the
// session as it is now, and says which frames need pictures.
// Yield then gets each frame, until it returns false.
func (a *Arena) Replay(ctx context.Context, id string, begin func(*engine.View) engine.Focus, yield func(engine.Frame) bool) error {
	v, err := a.look(ctx, id, "")
	if err != nil {
		return err
	}
	defer v.leave()

	return v.replay(ctx, v.session.Replay(begin(v.session.View(engine.Spectator))), 0, yield)
}

// ReplaySince shows the bearer what has happened past a step, and returns the view
// to which it leads. Yield gets each frame from that step's own on, until it returns
// false. The cost does not grow with after.
func (a *Arena) ReplaySince(ctx context.Context, id, bearer string, after int, yield func(engine.Frame) bool) (*engine.View, error) {
	v, err := a.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()

	view := v.session.View(v.seat)
	if after >= view.Seq {
		return view, nil
	}
	from, err := v.checkpointBefore(ctx, after)
	if err != nil {
		return nil, err
	}
	return view, v.replay(ctx, v.session.ReplayAs(v.seat), from, func(frame engine.Frame) bool {
		return frame.Step.Seq < after || yield(frame)
	})
}

func (v *visit) replay(ctx context.Context, replay *engine.Replay, after int, yield func(engine.Frame) bool) error {
	var replayErr error
	err := v.eachStep(ctx, after, v.session.Seq(), stepsPerRead, func(raw engine.RawStep) bool {
		var frame engine.Frame
		frame, replayErr = replay.Next(raw)
		return replayErr == nil && yield(frame)
	})
	if replayErr != nil {
		return v.unreadable(ctx, v.room.id, replayErr)
	}
	return err
}
