// Package timers delivers an arena's alarms with timers in this process.
package timers

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

const (
	sweepEvery = 2 * time.Second

	// horizon bounds the timers by the sessions that are nearly due. A later
	// alarm is dropped, and picked up from the store as its time draws near.
	horizon = 2 * sweepEvery

	// A wake-up mostly waits for the disk, so a burst needs many at once.
	maxWaking = 1024
)

// Timers implements arena.Alarms. The zero value is ready for Set and Run.
type Timers struct {
	mu      sync.Mutex
	pending map[key]*time.Timer
	deliver func(arena.Alarm) // Nil unless Run is running.
	clock   arena.Clock
	waking  sync.WaitGroup
}

type key struct {
	sessionID string
	millis    int64
}

// Set starts a timer for an alarm that is due soon.
func (t *Timers) Set(_ context.Context, alarm arena.Alarm) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.deliver == nil {
		return nil
	}
	id, delay, deliver := key{alarm.SessionID, alarm.At.UnixMilli()}, alarm.At.Sub(t.clock.Now()), t.deliver
	if delay > horizon || t.pending[id] != nil {
		return nil
	}
	t.waking.Add(1)
	t.pending[id] = time.AfterFunc(delay, func() {
		defer t.waking.Done()
		deliver(alarm)
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.pending, id)
	})
	return nil
}

// Run delivers alarms to the arena until ctx ends. It sweeps the index at once
// and every few seconds, which finds the alarms of other processes, of earlier
// runs, and those whose delivery failed.
func (t *Timers) Run(ctx context.Context, a *arena.Arena, index arena.Index, log *slog.Logger) {
	slots := make(chan struct{}, maxWaking)
	t.start(a.Clock(), func(alarm arena.Alarm) {
		slots <- struct{}{}
		defer func() { <-slots }()
		if ctx.Err() == nil {
			a.TryWake(ctx, alarm)
		}
	})
	defer t.stop()

	var mending sync.WaitGroup
	defer mending.Wait()
	mending.Go(func() { followClock(ctx, a.Clock(), log) })
	repeat(ctx, func() {
		if err := t.sweep(ctx, index); err != nil && ctx.Err() == nil {
			log.ErrorContext(ctx, "the sweep failed, and will be tried again", "error", err)
		}
	})
}

// followClock mends the alarms whenever the clock is set back, and at first, since
// that may have happened while no server ran.
func followClock(ctx context.Context, clock arena.Clock, log *slog.Logger) {
	mendedAt, pause := -1, sweepEvery
	var retryAt time.Time
	repeat(ctx, func() {
		times := clock.TimesSetBack()
		if times == mendedAt || time.Now().Before(retryAt) {
			return
		}
		if err := clock.MendAlarms(ctx); err == nil {
			mendedAt, pause = times, sweepEvery
		} else if ctx.Err() == nil {
			retryAt, pause = time.Now().Add(pause), 2*pause // Each try reads every open session.
			log.ErrorContext(ctx, "the alarms could not be checked against the clock, which will be tried again", "error", err)
		}
	})
}

// repeat does some work at once, and then at every sweep's interval until ctx ends.
func repeat(ctx context.Context, work func()) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		work()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (t *Timers) sweep(ctx context.Context, index arena.Index) error {
	ctx, cancel := context.WithTimeout(ctx, 5*sweepEvery)
	defer cancel()
	for alarm, err := range index.Due(ctx, t.clock.Now().Add(horizon)) {
		if err == nil {
			err = t.Set(ctx, alarm)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Timers) start(clock arena.Clock, deliver func(arena.Alarm)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.clock, t.deliver, t.pending = clock, deliver, map[key]*time.Timer{}
}

// stop returns once no delivery is under way, so that the store can be closed.
func (t *Timers) stop() {
	t.mu.Lock()
	t.deliver = nil
	for _, timer := range t.pending {
		if timer.Stop() {
			t.waking.Done()
		}
	}
	t.mu.Unlock()
	t.waking.Wait()
}
