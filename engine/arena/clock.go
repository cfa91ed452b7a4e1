package arena

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// Clock is an arena's clock, for a process that delivers its alarms.
type Clock struct {
	sessions *sessionService
	waker    *wakeService
}

// Clock returns the arena's clock.
func (a *Arena) Clock() Clock { return Clock{a.sessionService, a.wakeService} }

// Now returns the time by which deadlines are kept.
func (c Clock) Now() time.Time { return c.sessions.readClock() }

// TimesSetBack counts how often this process has seen the clock set back.
func (c Clock) TimesSetBack() int {
	c.Now()
	return c.sessions.clock.timesSetBack()
}

// MendAlarms wakes whatever has an alarm from before the clock was set back, which
// would now ring late. It reads every session that has an alarm, so call it at
// start-up and when TimesSetBack grows. After an error, call it again.
func (c Clock) MendAlarms(ctx context.Context) error {
	var (
		workers errgroup.Group
		dueErr  error
	)
	workers.SetLimit(sweepWorkers)
	for alarm, err := range c.sessions.store.Due(ctx, c.Now().AddDate(100, 0, 0)) {
		if dueErr = cmp.Or(err, ctx.Err()); dueErr != nil {
			break
		}
		workers.Go(func() error {
			isLate, err := c.mayRingLate(ctx, alarm)
			if isLate && !c.waker.TryWake(ctx, alarm) {
				err = errors.New("an alarm could not be moved")
			}
			return err
		})
	}
	return errors.Join(dueErr, workers.Wait())
}

func (c Clock) mayRingLate(ctx context.Context, alarm Alarm) (bool, error) {
	if !alarm.At.After(c.Now()) {
		return false, nil
	}
	session, err := c.sessions.newest(ctx, alarm.SessionID)
	switch now := c.Now(); {
	case err == nil:
		return needsClock(session, now) || alarm.At.Sub(session.WakeAt(now)) > time.Second, nil
	case hasCode(err, engine.Unavailable):
		return false, err
	}
	// An alarm with no session is a job's. Only the job knows when it is due, so it is woken.
	return hasCode(err, engine.NotFound), nil
}

// needsClock reports whether a live session's times lie ahead of the clock. It is false
// of one that has ended, so that reading a record writes nothing.
func needsClock(session *engine.Session, now time.Time) bool {
	_, isAhead := session.AheadOf(now)
	return isAhead && !session.Status().Ended()
}

// followClock moves the session's times back if the clock was set back since its latest
// commit. Otherwise it returns no entries.
func (v *visit) followClock(now time.Time) (*engine.Session, []engine.RawStep) {
	shown, isAhead := v.session.AheadOf(now)
	if !isAhead {
		return v.session, nil
	}
	return v.session.FollowClock(now, v.clock.setBackSince(shown))
}
