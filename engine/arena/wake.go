package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

const (
	// orphanLife is how long a listing waits for its session's first commit.
	orphanLife = 15 * time.Minute

	sweepWorkers = 16
)

// followUps returns what must be done now that a session has ended, if it has.
// Each may be done again, and by several processes at once.
func (a *Arena) followUps(summary engine.Summary) (all []func(context.Context, *engine.View) error) {
	if isToBeRated(summary) {
		all = append(all, a.recordResult)
	}
	if summary.Tournament != "" && summary.Status.Ended() {
		all = append(all, a.Tournaments().tableEnded)
	}
	return all
}

// jobs answers the wake-ups that belong to no session, by how their ids begin. No
// session's id has a 0 in it. A job's listing has a Game that no game can be called.
func (a *Arena) jobs() map[string]func(context.Context, Alarm) error {
	return map[string]func(context.Context, Alarm) error{
		tournamentPrefix: a.Tournaments().wake,
		ratingJobPrefix:  a.wakeRatingJob,
		endingPrefix:     a.wakeEnding,
	}
}

// Wake answers an alarm: it stores what is due, mends the listing, and sets the
// next alarm or does what follows the end. An alarm that comes twice, or late, does no harm.
func (a *Arena) Wake(ctx context.Context, alarm Alarm) error {
	if !validID(alarm.SessionID) {
		return noSuchSession(alarm.SessionID)
	}
	for prefix, wake := range a.jobs() {
		if strings.HasPrefix(alarm.SessionID, prefix) {
			return wake(ctx, alarm)
		}
	}
	v, err := a.look(ctx, alarm.SessionID, "")
	if hasCode(err, engine.NotFound) {
		return a.wakeOrphan(ctx, alarm)
	}
	if err != nil {
		return err
	}
	defer v.leave()

	for {
		seen := v.session.Seq()
		if err := v.rearmOrRetire(ctx, alarm); !errors.Is(err, ErrConflict) {
			return err
		}
		// Either another delivery won, or a newer step was listed meanwhile.
		if err := v.reload(ctx); hasCode(err, engine.NotFound) {
			return nil // It has just been taken down.
		} else if err != nil || v.session.Seq() == seen {
			return err
		}
	}
}

func (v *visit) rearmOrRetire(ctx context.Context, alarm Alarm) error {
	if !v.session.Status().Ended() {
		return v.rearm(ctx, listingOf(v.session), alarm, v.session.WakeAt(v.now()))
	}
	// Leaving the index comes last, so that the sweep repeats whatever fails before it.
	for _, follow := range v.followUps(v.session.Summary()) {
		if err := follow(ctx, v.session.View(engine.Spectator)); err != nil {
			return err
		}
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := v.listEnding(ctx, v.session); err != nil {
		return err
	}
	return v.store.Retire(ctx, listingOf(v.session))
}

// rearm sets the next alarm only if it wins the listing's conditional write, so
// that a repeated delivery starts no second chain.
func (a *Arena) rearm(ctx context.Context, listing Listing, fired Alarm, next time.Time) error {
	// The wake-up must change, or a repeat could win too. It goes back only when the clock has.
	if early := fired.At.Sub(next); early >= 0 && early < time.Second {
		next = fired.At.Add(time.Millisecond)
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := a.store.Rearm(ctx, listing, fired.At, next); err != nil {
		return err
	}
	a.setAlarm(ctx, Alarm{SessionID: fired.SessionID, At: next})
	return nil
}

// wakeOrphan looks after a listing whose first commit is slow, or never came.
func (a *Arena) wakeOrphan(ctx context.Context, alarm Alarm) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	listing, err := a.store.Listing(ctx, alarm.SessionID)
	if err == nil {
		now := a.now().Truncate(time.Millisecond)
		age := now.Sub(listing.CreatedAt)
		pause := min(max(age, time.Second), orphanLife-age)
		if age >= orphanLife {
			if isAwaited, err := a.Tournaments().awaits(ctx, listing); err != nil {
				return err
			} else if !isAwaited {
				return a.store.Forget(ctx, alarm.SessionID)
			}
			pause = soonestCheck
		}
		listing.Listed = false
		err = a.rearm(ctx, listing, alarm, now.Add(pause))
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrConflict) {
		return nil
	}
	return err
}

// setAlarm never fails a game: the wake-up is in the index, for Sweep to find.
func (a *Arena) setAlarm(ctx context.Context, alarm Alarm) {
	if a.alarms == nil {
		return
	}
	if err := a.alarms.Set(ctx, alarm); err != nil {
		a.log.WarnContext(ctx, "the alarm is left to the sweep", "session", alarm.SessionID, "error", err)
	}
}

// Sweep wakes every session whose alarm is overdue by grace or more, and returns
// how many it found. One that fails does not stop the others.
func (a *Arena) Sweep(ctx context.Context, grace time.Duration) (int, error) {
	var (
		workers errgroup.Group
		failed  atomic.Int64
		found   int
		dueErr  error
	)
	workers.SetLimit(sweepWorkers)
	for alarm, err := range a.store.Due(ctx, a.now().Add(-grace)) {
		if dueErr = errors.Join(err, ctx.Err()); dueErr != nil {
			break
		}
		found++
		workers.Go(func() error {
			if !a.TryWake(ctx, alarm) {
				failed.Add(1)
			}
			return nil
		})
	}
	_ = workers.Wait() // The workers count their failures instead.
	if dueErr == nil && failed.Load() > 0 {
		dueErr = fmt.Errorf("%d of %d overdue sessions could not be woken", failed.Load(), found)
	}
	if found > 0 && ctx.Err() == nil {
		dueErr = errors.Join(dueErr, a.rateRecorded(ctx))
	}
	return found, dueErr
}

// TryWake is Wake for work in the background. It logs a failure, even a game's
// panic, and reports whether all went well.
func (a *Arena) TryWake(ctx context.Context, alarm Alarm) (ok bool) {
	defer func() {
		if fault := recover(); fault != nil {
			a.log.ErrorContext(ctx, "waking a session panicked", "session", alarm.SessionID, "panic", fault)
		}
	}()
	err := a.Wake(ctx, alarm)
	if err != nil && ctx.Err() == nil {
		a.log.ErrorContext(ctx, "a session could not be woken", "session", alarm.SessionID, "error", err)
	}
	return err == nil
}
