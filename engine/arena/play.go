package arena

import (
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// View returns a session as the bearer may see it, after any wait. An empty
// bearer is a spectator.
func (s *sessionService) View(ctx context.Context, id, bearer string, wait Wait) (*engine.View, error) {
	v, err := s.look(ctx, id, bearer)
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
func (s *sessionService) Act(ctx context.Context, id, bearer string, move engine.Move, wait Wait) (*engine.View, error) {
	enter := s.enterToWrite
	if move.Turn == nil { // Then the move is for the turn that the store shows now.
		enter = s.enter
	}
	v, err := enter(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()
	foundTurn := v.session.Turn()
	steps, err := v.runAsSeat(ctx, func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
		return session.Act(v.seat, move, foundTurn, now)
	})
	if err != nil {
		return nil, err
	}
	v.playOn(ctx)
	// A move's wait is counted only where that costs no call to a store. A repeat's always is, as it can be sent without end.
	isCounted := s.gate.limiter.IsInMemory() || len(steps) == 0
	_ = v.hold(ctx, wait, isCounted) // The move is stored, so no later failure may hide that.
	return v.session.View(v.seat), nil
}

// Say stores the bearer's message, and returns its step. Repeating the key of
// the seat's latest message adds nothing, and returns that message's step.
func (s *sessionService) Say(ctx context.Context, id, bearer string, message engine.Message, key string) (engine.Step, error) {
	v, err := s.enterToWrite(ctx, id, bearer)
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
	steps, err := v.runAsSeat(ctx, func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
		return session.Say(v.seat, message, key, now)
	})
	if err == nil && len(steps) == 0 {
		steps, err = v.rawSteps(ctx, id, v.session.SeqOfMessage(v.seat, key)-1, 1)
	}
	if err != nil {
		return engine.Step{}, err
	}
	return v.session.Show(steps[0], v.seat), nil
}

// privateTurn returns the present turn if the seat's talk is private in it, or else nil.
// Tying the message to that turn keeps a deadline or a race from making it public.
func (v *visit) privateTurn(ctx context.Context) (*int, error) {
	if v.session.Voice(v.seat).Private && !v.isConfirmed {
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
func (s *sessionService) Offer(ctx context.Context, id, bearer string) (*engine.Offer, error) {
	v, err := s.look(ctx, id, bearer)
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

func (v *visit) needSeat() error {
	switch {
	case v.seat != engine.Spectator:
		return nil
	case v.bearer == "":
		return engine.Errorf(engine.Unauthorized, "Send your seat's token as Authorization: Bearer TOKEN.")
	}
	return engine.Errorf(engine.NotSeated, "This key has no seat at this table, so it can only watch.")
}
