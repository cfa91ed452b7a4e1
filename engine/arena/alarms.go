package arena

import (
	"context"
	"time"
)

// setAlarm only logs a failure, since the wake-up is also in the index, where Sweep finds it.
func (b *backend) setAlarm(ctx context.Context, alarm Alarm) {
	if b.alarms == nil {
		return
	}
	if err := b.alarms.Set(ctx, alarm); err != nil {
		b.log.WarnContext(ctx, "the alarm is left to the sweep", "session", alarm.SessionID, "error", err)
	}
}

// rearm moves a listing's wake-up and sets its alarm. It returns ErrConflict if the
// wake-up is no longer the one that fired, so that a repeated alarm starts no second chain.
func (b *backend) rearm(ctx context.Context, listing Listing, fired Alarm, next time.Time) error {
	// The wake-up must change, or a repeat could win too. It goes back only when the clock has.
	if early := fired.At.Sub(next); early >= 0 && early < time.Second {
		next = fired.At.Add(time.Millisecond)
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := b.store.Rearm(ctx, listing, fired.At, next); err != nil {
		return err
	}
	b.setAlarm(ctx, Alarm{SessionID: fired.SessionID, At: next})
	return nil
}
