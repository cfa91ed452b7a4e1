package arena

import (
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// View returns a session as the bearer may see it, after any wait. An empty
// bearer is a spectator.
func (a *Arena) View(ctx context.Context, id, bearer string, wait Wait) (*engine.View, error) {
	v, err := a.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()
	if err := v.hold(ctx, wait, true); err != nil {
		return nil, err
	}
	return v.session.View(v.seat), nil
}

// Act plays the bearer's move, and returns the session as the mover sees it,
// after any wait.
func (a *Arena) Act(ctx context.Context, id, bearer string, move engine.Move, wait Wait) (*engine.View, error) {
	v, err := a.enter(ctx, id, bearer, move.Turn != nil)
	if err != nil {
		return nil, err
	}
	defer v.leave()
	foundTurn := v.session.Turn()
	steps, err := v.runAsSeat(ctx, func(s *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
		return s.Act(v.seat, move, foundTurn, now)
	})
	if err != nil {
		return nil, err
	}
	v.playOn(ctx)
	// Counting must cost a move no call to a store. A repeat is no move, and can be sent without end.
	isCounted := a.limiter.IsInMemory() || len(steps) == 0
	_ = v.hold(ctx, wait, isCounted) // The move is stored, so no later failure may hide that.
	return v.session.View(v.seat), nil
}

// Say stores the bearer's message, and returns its step. Repeating the key of
// the seat's latest message adds nothing, and returns that message's step.
func (a *Arena) Say(ctx context.Context, id, bearer string, message engine.Message, key string) (engine.Step, error) {
	v, err := a.enter(ctx, id, bearer, true)
	if err != nil {
		return engine.Step{}, err
	}
	defer v.leave()
	if key != "" {
		key = hash(key)
	}
	if message.Turn == nil {
		if message.Turn, err = v.privateTurn(ctx); err != nil {
			return engine.Step{}, err
		}
	}
	steps, err := v.runAsSeat(ctx, func(s *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
		return s.Say(v.seat, message, key, now)
	})
	if err == nil && len(steps) == 0 {
		steps, err = v.rawSteps(ctx, id, v.session.SeqOfMessage(v.seat, key)-1, 1)
	}
	if err != nil {
		return engine.Step{}, err
	}
	return v.session.Show(steps[0], v.seat), nil
}

// privateTurn returns the turn that the request found, if the seat's voice is
// private in it. A deadline or a race must not turn that seat's line into a public one.
func (v *visit) privateTurn(ctx context.Context) (*int, error) {
	if v.session.Voice(v.seat).Private && !v.checked {
		if err := v.reload(ctx); err != nil {
			return nil, err
		}
	}
	if !v.session.Voice(v.seat).Private {
		return nil, nil
	}
	return new(v.session.Turn()), nil
}

// Offer returns what the bearer may play. It serves a request whose body could
// not be read, which must still bring an away seat back.
func (a *Arena) Offer(ctx context.Context, id, bearer string) (*engine.Offer, error) {
	v, err := a.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()
	if err := v.needSeat(); err != nil {
		return nil, err
	}
	return v.session.Offer(v.seat), nil
}

func (v *visit) runAsSeat(ctx context.Context, cmd command) ([]engine.RawStep, error) {
	if err := v.needSeat(); err != nil {
		return nil, err
	}
	return v.run(ctx, v.seat, cmd)
}
