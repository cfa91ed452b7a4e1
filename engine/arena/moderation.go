package arena

import (
	"cmp"
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// moderationService lets the operator remove a session, or some of its words.
type moderationService struct {
	*backend
	gate        *gate
	sessions    *sessionService
	tournaments Tournaments
}

// TakeDown hides a session from every route and list, for good. Its commits stay
// in the store.
func (s *moderationService) TakeDown(ctx context.Context, id, bearer string) error {
	if err := s.gate.needOperator(bearer); err != nil {
		return err
	}
	if !validID(id) {
		return noSuchSession(id)
	}
	v := s.sessions.newVisit(id)
	defer v.leave()
	err := v.reload(ctx)
	if err == nil {
		_, err = v.run(ctx, engine.Spectator, func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
			next, steps := session.Remove(now)
			return next, steps, nil
		})
	}
	if !v.room.isRemoved() {
		return err
	}
	// The operator is told of a failure here, since only a repeat would mend it.
	forgetCtx, cancel := writing(ctx)
	defer cancel()
	if err := cmp.Or(s.store.Forget(forgetCtx, id), s.store.Forget(forgetCtx, endingPrefix+id)); err != nil {
		return s.unavailable(ctx, err)
	}
	return s.tournaments.tableTakenDown(ctx, v.room.session().Summary())
}

// RemoveWords hides the text of the message, or the note of the move, at a seq from
// every viewer, for good. Aside picks private messages there instead, as it does for
// engine.Session.RemoveWords. The words stay in the store.
func (s *moderationService) RemoveWords(ctx context.Context, id, bearer string, seq, aside int) error {
	if err := s.gate.needOperator(bearer); err != nil {
		return err
	}
	v, err := s.sessions.look(ctx, id, "")
	if err != nil {
		return err
	}
	defer v.leave()
	entries, err := v.entriesAt(ctx, seq)
	if err != nil {
		return err
	}
	_, err = v.run(ctx, engine.Spectator, func(session *engine.Session, _ time.Time) (*engine.Session, []engine.RawStep, error) {
		return session.RemoveWords(seq, aside, entries)
	})
	return err
}
