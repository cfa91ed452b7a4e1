package arena

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const sweepWorkers = 16

// Sweep wakes every session whose alarm is overdue by grace or more, and returns
// how many it found. One that fails does not stop the others.
func (s *wakeService) Sweep(ctx context.Context, grace time.Duration) (int, error) {
	var (
		workers errgroup.Group
		failed  atomic.Int64
		found   int
		dueErr  error
	)
	workers.SetLimit(sweepWorkers)
	for alarm, err := range s.store.Due(ctx, s.now().Add(-grace)) {
		if dueErr = errors.Join(err, ctx.Err()); dueErr != nil {
			break
		}
		found++
		workers.Go(func() error {
			if !s.TryWake(ctx, alarm) {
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
		dueErr = errors.Join(dueErr, s.ratings.rateRecorded(ctx))
	}
	return found, dueErr
}
