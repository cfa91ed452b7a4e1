package arena

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/engine"
)

// visit is one request's dealings with one session.
type visit struct {
	*Arena
	room    *room
	session *engine.Session
	bearer  string
	seat    int

	// checked is false while the session is only the room's copy, which another
	// process may have left behind. A commit proves it current by succeeding,
	// but nothing else may be answered from it.
	checked bool
}

// command is one pure engine step.
type command func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error)

// patience is how long a request goes on losing races before it gives up.
const patience = 10 * time.Second

// enter loads a session and finds the bearer's seat. A request that expects to
// write may be hopeful, and start from the room's copy. The caller must leave.
func (a *Arena) enter(ctx context.Context, id, bearer string, hopeful bool) (*visit, error) {
	if !validID(id) {
		return nil, noSuchSession(id)
	}
	v := &visit{Arena: a, room: a.rooms.enter(id), bearer: bearer}
	if v.session = v.room.session(); hopeful && v.session != nil {
		if v.seat = v.session.SeatOfToken(hash(bearer)); v.seat != engine.Spectator {
			return v, nil
		}
	}
	err := v.reload(ctx)
	if err == nil {
		v.seat, err = a.seatOf(ctx, v.session, bearer)
	}
	if err != nil {
		v.leave()
		return nil, err
	}
	return v, nil
}

// look is enter for a request that only reads, once whatever is due is stored.
func (a *Arena) look(ctx context.Context, id, bearer string) (*visit, error) {
	v, err := a.enter(ctx, id, bearer, false)
	if err != nil {
		return nil, err
	}
	if err := v.catchUp(ctx, v.seat); err != nil {
		v.leave()
		return nil, err
	}
	return v, nil
}

func (v *visit) leave() { v.rooms.leave(v.room) }

func noSuchSession(id string) error {
	return engine.Errorf(engine.NotFound, "There is no session %s.", engine.Quote(id))
}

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
	v.session, v.checked = newest, true
	return nil
}

// catchUp stores whatever is due. It queues only if something is.
func (v *visit) catchUp(ctx context.Context, present int) error {
	if now := v.Clock().Now(); !v.session.IsDue(present, now) && !needsClock(v.session, now) {
		return nil
	}
	_, err := v.run(ctx, present, func(s *engine.Session, _ time.Time) (*engine.Session, []engine.RawStep, error) {
		return s, nil, nil
	})
	return err
}

// run stores whatever is due and then the command's steps, which it returns.
// When another process commits first, it rereads and tries again.
func (v *visit) run(ctx context.Context, present int, cmd command) ([]engine.RawStep, error) {
	if err := v.room.queue(ctx); err != nil {
		return nil, v.unavailable(ctx, err)
	}
	defer func() { <-v.room.writing }()
	if v.room.session().IsRemoved() {
		return nil, noSuchSession(v.room.id)
	}
	v.takeNewest()

	for began, conflicts := time.Now(), 0; ; {
		now := v.Clock().Now()
		next, steps := v.followClock(now)
		if len(steps) == 0 {
			next, steps = v.session.Expire(present, now)
		}
		isCommand := len(steps) == 0
		var err error
		if isCommand {
			next, steps, err = cmd(v.session, now)
		}
		if len(steps) == 0 && v.checked {
			return nil, err
		}
		if len(steps) == 0 {
			err = v.reload(ctx)
		} else if err = v.commit(ctx, next, steps); err == nil && isCommand {
			return steps, nil
		} else if errors.Is(err, ErrConflict) {
			conflicts++
			if err = v.backOff(ctx, began, conflicts); err == nil {
				err = v.reload(ctx)
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

func (a *Arena) backOff(ctx context.Context, began time.Time, conflicts int) error {
	if time.Since(began) > patience {
		return a.unavailable(ctx, errors.New("every write lost its race"))
	}
	if conflicts > 1 {
		time.Sleep(rand.N(time.Millisecond << min(conflicts, 6)))
	}
	return nil
}

// commit appends the steps that lead from the visit's session to next.
func (v *visit) commit(ctx context.Context, next *engine.Session, steps []engine.RawStep) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := v.store.Append(ctx, newCommit(next, steps)); errors.Is(err, ErrConflict) {
		return err
	} else if err != nil {
		return v.unavailable(ctx, err)
	}
	if !next.IsRemoved() && (next.Status() != v.session.Status() || next.OpenSeats() != v.session.OpenSeats()) {
		v.relist(ctx, next)
	}
	v.session, v.checked = next, true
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
