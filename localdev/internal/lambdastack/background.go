package lambdastack

import (
	"context"
	"time"
)

// inBackground does work in a goroutine that Settle waits for.
func (s *Stack) inBackground(work func()) {
	s.unsettled.Add(1)
	go func() {
		defer s.unsettled.Add(-1)
		work()
	}()
}

// Settle waits until no stream record, asynchronous event or WebSocket message
// is waiting or being handled. It does not wait for schedules that are to come.
func (s *Stack) Settle(ctx context.Context) error {
	for s.unsettled.Load() > 0 && ctx.Err() == nil {
		if !s.pause(10 * time.Millisecond) {
			return errClosed
		}
	}
	return ctx.Err()
}

// pause sleeps, and reports whether the stack is still open.
func (s *Stack) pause(d time.Duration) bool {
	select {
	case <-s.closing:
	case <-time.After(d):
	}
	return !s.isClosing()
}
