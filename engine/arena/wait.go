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
func (a *Arena) ReleaseWaits() { a.releaseOnce.Do(func() { close(a.released) }) }

// hold is woken at once by a commit in this process, and polls for the others'.
// A counted wait that would be over its caller's limit is refused.
func (v *visit) hold(ctx context.Context, wait Wait, isCounted bool) error {
	if deadline, ok := ctx.Deadline(); ok {
		wait.For = min(wait.For, time.Until(deadline)-replyMargin)
	}
	if wait.For <= 0 || (wait.SeatsOnly && v.seat == engine.Spectator) {
		return nil
	}
	heard := v.session.AsidesHeard(v.seat)
	if wait.Heard != nil {
		heard = *wait.Heard
	}
	ready := func(s *engine.Session) bool {
		if s.IsRemoved() {
			return true
		}
		if wait.After != nil {
			return s.Seq() > *wait.After || s.AsidesHeard(v.seat) > heard || s.IsClosed(v.now())
		}
		return s.Status().Ended() || s.IsToAct(v.seat)
	}
	if isCounted && v.limiter != nil && !ready(v.room.session()) {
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
	for poll := firstPoll; ; poll = min(2*poll, max(lastPoll, pollPerRoom*time.Duration(v.rooms.count()))) {
		timer.Reset(min(poll, time.Until(end), v.untilDeadline()))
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
		if err := v.check(ctx, poll, end); err != nil || !time.Now().Before(end) {
			return err
		}
	}
}

// takeNewest leaves a removed record alone, so that no reply is made from it.
func (v *visit) takeNewest() {
	if newest := v.room.session(); !newest.IsRemoved() {
		v.session = newest
	}
}

func (v *visit) untilDeadline() time.Duration {
	if v.session.Status().Ended() {
		return lastPoll
	}
	return v.session.Deadline().Sub(v.now())
}

// check looks for other processes' commits, and enforces the deadline.
func (v *visit) check(ctx context.Context, poll time.Duration, end time.Time) error {
	v.takeNewest()
	if v.room.claimPoll(poll) {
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
