package arena

import (
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// Wait asks for a reply to be held until the seat is to act or the session has
// ended. The zero value does not wait.
type Wait struct {
	For time.Duration

	// After holds the reply until there is a step past this seq instead, or
	// until an aside reaches the seat.
	After *int

	// Heard is how many asides the seat knows of. Without it, only one that
	// comes during the wait ends it.
	Heard *int

	// SeatsOnly answers a spectator at once.
	SeatsOnly bool
}

const (
	firstPoll = 50 * time.Millisecond
	lastPoll  = 500 * time.Millisecond

	// pollPerRoom holds a crowded process to about 1,000 polls a second.
	pollPerRoom = time.Millisecond

	// replyMargin is kept back from a context's deadline, such as a Lambda
	// invocation's, to answer in.
	replyMargin = time.Second
)

// ReleaseWaits answers every held wait, now and from now on, as if its time had
// run out. A server calls it as it shuts down.
func (s *sessionService) ReleaseWaits() { s.releaseOnce.Do(func() { close(s.released) }) }

// hold returns when the wait is satisfied or its time is up. A commit in this process
// wakes it at once, and it polls for those of others. If isCounted, a wait that would
// be over its caller's limit is refused.
func (v *visit) hold(ctx context.Context, wait Wait, isCounted bool) error {
	if deadline, ok := ctx.Deadline(); ok {
		wait.For = min(wait.For, time.Until(deadline)-replyMargin)
	}
	if wait.For <= 0 || (wait.SeatsOnly && v.seat == engine.Spectator) {
		return nil
	}
	ready := v.satisfies(wait)
	if isCounted && v.gate.limiter != nil && !ready(v.room.session()) {
		release, err := v.countWait(ctx)
		if err != nil {
			return err
		}
		defer release()
	}
	listener := v.room.listen(ready)
	defer v.room.forget(listener)
	defer v.takeNewest()

	end := time.Now().Add(wait.For)
	timer := time.NewTimer(wait.For)
	defer timer.Stop()
	for backOff := firstPoll; ; backOff = min(2*backOff, lastPoll) {
		interval := max(backOff, pollPerRoom*time.Duration(v.rooms.count()))
		timer.Reset(min(interval, time.Until(end), v.untilDeadline()))
		select {
		case <-listener.woken:
			if v.room.session().IsRemoved() {
				return noSuchSession(v.room.id)
			}
			return nil
		case <-v.released:
			return nil
		case <-ctx.Done():
			return nil
		case <-timer.C:
		}
		if err := v.poll(ctx, interval, end); err != nil || !time.Now().Before(end) {
			return err
		}
	}
}

// satisfies returns the test of whether a snapshot ends a wait.
func (v *visit) satisfies(wait Wait) func(*engine.Session) bool {
	heard := v.session.AsidesHeard(v.seat)
	if wait.Heard != nil {
		heard = *wait.Heard
	}
	return func(session *engine.Session) bool {
		if session.IsRemoved() {
			return true
		}
		if wait.After != nil {
			return session.Seq() > *wait.After || session.AsidesHeard(v.seat) > heard || session.IsClosed(v.now())
		}
		return session.Status().Ended() || session.IsToAct(v.seat)
	}
}

func (v *visit) untilDeadline() time.Duration {
	if v.session.Status().Ended() {
		return lastPoll
	}
	return v.session.Deadline().Sub(v.now())
}

// poll looks for other processes' commits, and enforces the deadline.
func (v *visit) poll(ctx context.Context, interval time.Duration, end time.Time) error {
	v.takeNewest()
	// A missed deadline needs no read first, since storing it fails if the session has moved on.
	if v.untilDeadline() > 0 && v.room.claimPoll(interval) {
		// A poll that the end of the wait cuts short is no failure of the store.
		pollCtx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(time.Until(end)+replyMargin/2, cancel).Stop()
		if err := v.reload(pollCtx); err != nil {
			if pollCtx.Err() != nil {
				return nil
			}
			return err
		}
	}
	return v.catchUp(ctx, engine.Spectator)
}
