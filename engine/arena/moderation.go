package arena

import (
	"cmp"
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// TakeDown hides a session from every route and list, for good. Its commits stay
// in the store.
func (a *Arena) TakeDown(ctx context.Context, id, bearer string) error {
	if err := a.needOperator(bearer); err != nil {
		return err
	}
	if !validID(id) {
		return noSuchSession(id)
	}
	v := &visit{Arena: a, room: a.rooms.enter(id)}
	defer v.leave()
	err := v.reload(ctx)
	if err == nil {
		_, err = v.run(ctx, engine.Spectator, func(s *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
			next, steps := s.Remove(now)
			return next, steps, nil
		})
	}
	if !v.room.isRemoved() {
		return err
	}
	// The operator is told of a failure here, since only a repeat would mend it.
	forgetCtx, cancel := writing(ctx)
	defer cancel()
	if err := cmp.Or(a.store.Forget(forgetCtx, id), a.store.Forget(forgetCtx, endingPrefix+id)); err != nil {
		return a.unavailable(ctx, err)
	}
	return a.Tournaments().tableTakenDown(ctx, v.room.session().Summary())
}

// RemoveWords hides the text of the message, or the note of the move, at a seq from
// every viewer, for good. Aside picks private messages there instead, as it does for
// engine.Session.RemoveWords. The words stay in the store.
func (a *Arena) RemoveWords(ctx context.Context, id, bearer string, seq, aside int) error {
	if err := a.needOperator(bearer); err != nil {
		return err
	}
	v, err := a.look(ctx, id, "")
	if err != nil {
		return err
	}
	defer v.leave()
	entries, err := v.entriesAt(ctx, seq)
	if err != nil {
		return err
	}
	_, err = v.run(ctx, engine.Spectator, func(s *engine.Session, _ time.Time) (*engine.Session, []engine.RawStep, error) {
		return s.RemoveWords(seq, aside, entries)
	})
	return err
}

// entriesAt returns the journal's entries that have one seq. Unlike eachStep, it
// finds the asides that no step holds yet.
func (v *visit) entriesAt(ctx context.Context, seq int) (found []engine.RawStep, _ error) {
	if seq < 1 || seq > v.session.Seq()+1 {
		return nil, nil
	}
	end := min(v.session.Entries(), seq+v.session.Entries()-v.session.Seq())
	for read := seq - 1; read < end; {
		entries, err := v.rawSteps(ctx, v.room.id, read, min(end-read, stepsPerRead))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Seq() > seq {
				return found, nil
			}
			if entry.Seq() == seq {
				found = append(found, entry)
			}
		}
		read += len(entries)
	}
	return found, nil
}
