package arena

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/engine"
)

// visit is one request's dealings with one session.
type visit struct {
	*sessionService
	room    *room
	session *engine.Session
	bearer  string
	seat    int

	// isConfirmed is false until a read or a commit has shown that the session is the
	// store's newest. Until then it may be stale, and no reply may be made from it.
	isConfirmed bool
}

// command is one pure engine step. With no steps, it has changed nothing.
type command func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error)

func (v *visit) leave() { v.rooms.leave(v.room) }

// reload takes the store's newest snapshot. It returns NotFound if there is none,
// or if the session has been taken down.
func (v *visit) reload(ctx context.Context) error {
	have := 0
	if known := v.room.session(); known != nil {
		have = known.Entries()
	}
	loadCtx, cancel := reading(ctx)
	defer cancel()
	data, err := v.store.Load(loadCtx, v.room.id, have)
	if err != nil {
		return v.unavailable(ctx, err)
	}
	if data != nil {
		session, err := engine.DecodeSession(v.games, data)
		if err != nil {
			return v.unreadable(ctx, v.room.id, err)
		}
		v.room.publish(session)
	}
	newest := v.room.session()
	if newest == nil || newest.IsRemoved() {
		return noSuchSession(v.room.id)
	}
	v.session, v.isConfirmed = newest, true
	return nil
}

// wasNeverStored reports whether an error from reload means that the session does not
// exist yet. One that was taken down is not found either, but must not be opened again.
func (v *visit) wasNeverStored(err error) bool {
	return hasCode(err, engine.NotFound) && !v.room.isRemoved()
}

// takeNewest takes the room's newest snapshot, unless that shows the session taken down.
func (v *visit) takeNewest() {
	if newest := v.room.session(); !newest.IsRemoved() {
		v.session = newest
	}
}

// catchUp stores whatever is due. If nothing is, it takes no lock.
func (v *visit) catchUp(ctx context.Context, present int) error {
	if now := v.readClock(); !v.session.IsDue(present, now) && !needsClock(v.session, now) {
		return nil
	}
	_, err := v.run(ctx, present, func(session *engine.Session, _ time.Time) (*engine.Session, []engine.RawStep, error) {
		return session, nil, nil
	})
	return err
}

// run stores whatever is due and then the command's steps, which it returns. Present
// is the seat whose request this is, or Spectator. When another process has committed
// first, run reads the session again and starts over.
func (v *visit) run(ctx context.Context, present int, cmd command) (steps []engine.RawStep, _ error) {
	if err := v.room.lock(ctx); err != nil {
		return nil, v.unavailable(ctx, err)
	}
	defer v.room.unlock()
	if v.room.isRemoved() {
		return nil, noSuchSession(v.room.id)
	}
	v.takeNewest()

	isStale := false
	err := v.retry(ctx, func() (err error) {
		if isStale {
			if err := v.reload(ctx); err != nil {
				return err
			}
		}
		steps, err = v.attempt(ctx, present, cmd)
		isStale = errors.Is(err, ErrConflict)
		return err
	})
	return steps, err
}

// attempt is one try of run. It returns ErrConflict if the session is stale, or may be.
func (v *visit) attempt(ctx context.Context, present int, cmd command) ([]engine.RawStep, error) {
	now, err := v.commitDue(ctx, present)
	if err != nil {
		return nil, err
	}
	next, steps, refusal := cmd(v.session, now)
	if len(steps) == 0 {
		if !v.isConfirmed {
			return nil, ErrConflict // The store's session may allow what this copy refuses.
		}
		return nil, refusal
	}
	if err := v.commit(ctx, next, steps); err != nil {
		return nil, err
	}
	return steps, nil
}

// commitDue stores missed deadlines, bots' moves and any change of the clock. It
// returns the time at which it found nothing more to be due.
func (v *visit) commitDue(ctx context.Context, present int) (time.Time, error) {
	for {
		now := v.readClock()
		next, steps := v.followClock(now)
		if len(steps) == 0 {
			next, steps = v.session.Expire(present, now)
		}
		if len(steps) == 0 {
			return now, nil
		}
		if err := v.commit(ctx, next, steps); err != nil {
			return now, err
		}
	}
}

// commit appends the steps that lead from the visit's session to next, and tells
// whoever waits for them. It returns ErrConflict if another commit came first.
func (v *visit) commit(ctx context.Context, next *engine.Session, steps []engine.RawStep) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := v.store.Append(ctx, newCommit(next, steps)); errors.Is(err, ErrConflict) {
		return err
	} else if err != nil {
		return v.unavailable(ctx, err)
	}
	if !next.IsRemoved() && (next.Status() != v.session.Status() || next.OpenSeats() != v.session.OpenSeats()) {
		v.lists.relist(ctx, next)
	}
	v.session, v.isConfirmed = next, true
	v.room.publish(next)
	v.announce(next, steps)
	return nil
}

// playOn finishes a run of bots' moves that was too long for one commit. The
// caller's own step is stored by now, so a failure here is not the caller's:
// the moves stay due, for the next request or alarm.
func (v *visit) playOn(ctx context.Context) {
	_ = v.catchUp(ctx, engine.Spectator)
}

func newCommit(session *engine.Session, steps []engine.RawStep) Commit {
	commit := Commit{
		SessionID: session.ID(), FirstSeq: session.Entries() - len(steps) + 1,
		Steps: make([][]byte, len(steps)), Snapshot: session.Encode(),
	}
	for i, step := range steps {
		commit.Steps[i] = step.Encode()
	}
	return commit
}
