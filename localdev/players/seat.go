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
}

// unreadable is an answer with no move in it. Its text is for the player.
type unreadable string

func (u unreadable) Error() string { return string(u) }

// noAnswer is a failure that costs one move and no more. Its text goes into the
// public record, so it names no URL, command or key.
type noAnswer string

func (n noAnswer) Error() string { return string(n) }

func (s *seat) play(ctx context.Context, kind kind) error {
	view, err := s.table.View(ctx)
	if err != nil {
		return err
	}
	if view.You == nil {
		return errors.New("this token or key has no seat at the table")
	}
	mind, err := kind.begin(ctx, s, view)
	if err != nil {
		return err
	}
	defer mind.close()
	for !view.Status.Ended() {
		if len(view.LegalActions) == 0 {
			view, err = s.table.Wait(ctx)
		} else if view, err = s.takeTurn(ctx, mind, view); isTooLate(err) {
			s.log.Warn("the move came too late")
			view, err = s.table.Wait(ctx)
		}
		if err != nil {
			return err
		}
	}
	s.result.View = view
	return nil
}

// takeTurn plays the mind's move, or the default if it has no legal one in time.
func (s *seat) takeTurn(ctx context.Context, mind mind, view *engine.View) (*engine.View, error) {
	thinking, cancel := context.WithTimeout(ctx, s.clock.timeToThink(view))
	defer cancel()
	refusal := ""
	for range mind.tries() {
		var next *engine.View
		answer, err := mind.answer(thinking, view, refusal)
		if err == nil {
			next, err = s.send(ctx, view, answer)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if why, ok := errors.AsType[noAnswer](err); ok {
			if next, err = s.fallBack(ctx, view, string(why)); err == nil && (why == errSilent || why == errGivenUp) {
				s.result.Silences++
			}
			return next, err
		}
		if refusal = refusalIn(err); refusal == "" {
			return next, err
		}
		s.result.Illegal++
		s.log.Info("a move was refused", "turn", view.Turn, "why", refusal)
	}
	return s.fallBack(ctx, view, "No legal move was given. "+refusal)
}

func (s *seat) fallBack(ctx context.Context, view *engine.View, why string) (*engine.View, error) {
	s.log.Warn("playing the default", "turn", view.Turn, "why", why)
	next, err := s.send(ctx, view, moveOf(engine.Move{Action: view.DefaultAction.Action, Note: cut(why), Fallback: true}))
	if err == nil {
		s.result.Fallbacks++
	}
	return next, err
}

func (s *seat) send(ctx context.Context, view *engine.View, answer move) (*engine.View, error) {
	next, err := s.table.ActRaw(ctx, view.Turn, answer)
	if err == nil {
		s.result.Moves++
	}
	return next, err
}

// refusalIn explains an error that is the answer's own fault, or returns "".
func refusalIn(err error) string {
	if why, ok := errors.AsType[unreadable](err); ok {
		return string(why)
	}
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		switch refusal.Code {
		case engine.IllegalAction, engine.Invalid, engine.BadJSON, engine.TooLarge:
			return refusal.Detail
		}
	}
	return ""
}

func isTooLate(err error) bool {
	code := client.CodeOf(err)
	return code == engine.StaleTurn || code == engine.NotActive || code == engine.NotYourTurn
}
