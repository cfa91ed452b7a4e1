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

	replay := v.session.Replay(begin(v.session.View(engine.Spectator)))
	var replayErr error
	err = v.eachStep(ctx, 0, v.session.Seq(), stepsPerRead, func(raw engine.RawStep) bool {
		var frame engine.Frame
		frame, replayErr = replay.Next(raw)
		return replayErr == nil && yield(frame)
	})
	if replayErr != nil {
		return a.unreadable(ctx, id, replayErr)
	}
	return err
}
