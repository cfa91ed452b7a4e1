package players

import (
	"context"
	"errors"
	"log/slog"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// seat is one player in one game.
type seat struct {
	parlor *client.Client
	table  *client.Table
	clock  serverClock
	log    *slog.Logger
	result Result

	// answered is told of each move that the player gives, legal or not.
	answered func()

	// listen, if set, takes the place of waiting for the seat's turn.
	listen func(context.Context, *engine.View) (*engine.View, error)
}

func (s *seat) play(ctx context.Context, kind kind) error {
	view, err := s.table.View(ctx)
	if err != nil {
		return err
	}
	if view.You == nil {
		return errors.New("this token or key has no seat at the table")
	}
	chooser, err := kind.begin(ctx, s, view)
	if err != nil {
		return err
	}
	defer chooser.close()
	for !view.Status.Ended() {
		if len(view.LegalActions) == 0 && s.listen != nil {
			view, err = s.listen(ctx, view)
		} else if len(view.LegalActions) == 0 {
			view, err = s.table.Wait(ctx)
		} else if view, err = s.takeTurn(ctx, chooser, view); isTooLate(err) {
			s.log.Warn("the move came too late")
			view, err = s.table.View(ctx)
		}
		if err != nil {
			return err
		}
	}
	s.result.View = view
	return chooser.end(ctx, view)
}

// takeTurn plays the chooser's move, or the default if it has no legal one in time.
func (s *seat) takeTurn(ctx context.Context, chooser chooser, view *engine.View) (*engine.View, error) {
	thinking, cancel := context.WithTimeout(ctx, s.clock.timeToThink(view))
	defer cancel()
	refusal, wasIllegal := "", false
	for range chooser.tries() {
		var next *engine.View
		answer, err := chooser.answer(thinking, view, refusal)
		if err == nil {
			s.answered()
			next, err = s.send(ctx, view, answer)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if why, ok := errors.AsType[noAnswer](err); ok {
			return s.fallBack(ctx, view, string(why), s.causeOf(err))
		}
		if refusal = refusalIn(err); refusal == "" {
			return next, err
		}
		if errors.Is(err, errCutOff) {
			s.result.CutOff++
		} else {
			s.result.Illegal++
			wasIllegal = true
		}
		s.log.Info("an answer was not played", "turn", view.Turn, "why", refusal)
	}
	if wasIllegal {
		return s.fallBack(ctx, view, "No legal move was given. "+refusal, &s.result.FallbacksAfter.Illegal)
	}
	return s.fallBack(ctx, view, "Each reply was cut off by the limit on its length.", &s.result.FallbacksAfter.CutOff)
}

// causeOf returns the counter for a default that was played because of this noAnswer.
func (s *seat) causeOf(err error) *int {
	if errors.Is(err, errExited) {
		return &s.result.FallbacksAfter.Crash
	}
	if _, ok := errors.AsType[endpointFault](err); ok {
		return &s.result.FallbacksAfter.EndpointFault
	}
	return &s.result.Silences
}

// fallBack plays the default, with why as its note, and adds one to the counter of its cause.
func (s *seat) fallBack(ctx context.Context, view *engine.View, why string, cause *int) (*engine.View, error) {
	s.log.Warn("playing the default", "turn", view.Turn, "why", why)
	next, err := s.send(ctx, view, moveOf(engine.Move{Action: view.DefaultAction.Action, Note: keepStart(why), Fallback: true}))
	if err == nil {
		s.result.Fallbacks++
		*cause++
	}
	return next, err
}

func (s *seat) send(ctx context.Context, view *engine.View, answer move) (*engine.View, error) {
	if view.Voice.Muted != "" {
		answer.silence()
	}
	act := s.table.ActRaw
	if s.listen != nil {
		act = s.table.SendRaw
	}
	next, err := act(ctx, view.Turn, answer)
	if err == nil {
		s.result.Moves++
	}
	return next, err
}
