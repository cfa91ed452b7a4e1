package client

import (
	"context"
	"errors"

	"github.com/parlor/parlor/engine"
)

// Decide chooses a move for a seat that is to act. It need not set the turn.
type Decide func(ctx context.Context, view *engine.View) (engine.Move, error)

// Play calls decide at each of this seat's turns, and returns the session once
// it has ended. A move that comes too late is dropped, and play goes on. Any
// other refusal, or an error from decide, stops it.
func (t *Table) Play(ctx context.Context, decide Decide) (*engine.View, error) {
	view, err := t.View(ctx)
	if err == nil && view.You == nil {
		return nil, errors.New("this token or key has no seat at the table")
	}
	for err == nil && !view.Status.Ended() {
		if !isToActOrEnded(view) {
			view, err = t.Wait(ctx)
			continue
		}
		var move engine.Move
		if move, err = decide(ctx, view); err != nil {
			break
		}
		move.Turn = &view.Turn
		if view, err = t.post(ctx, move, t.client.push.queryForMove(t)); isTooLate(err) {
			view, err = t.Wait(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	return view, nil
}

func isTooLate(err error) bool {
	code := CodeOf(err)
	return code == engine.StaleTurn || code == engine.NotActive || code == engine.NotYourTurn
}
