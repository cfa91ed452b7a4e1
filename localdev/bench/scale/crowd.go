package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// crowd opens tables at an even pace, leaves them idle, and then lets the first
// deadline of each go by. At a watched table, the two seats that are not to act
// hold a wait throughout. Only the server's timers look after the others.
type crowd struct {
	watched, unwatched int
	opening, idle      time.Duration
	spread             int // The seconds over which the deadlines fall.
}

const (
	mostMB     = 500
	mostLateMs = 250

	// settling keeps the phases apart. Reading a table enforces its deadline, so
	// a timer that never fired shows as at least this late.
	settling = time.Second
)

type crowdResult struct {
	crowd
	held            int     // The fewest waits in flight at either end of the idle spell.
	refused         int     // Waits that ended in a 503.
	idleCPU, peakMB float64 // The first is a share of one core.

	// These are milliseconds past the deadline.
	watchedStep, unwatchedStep, heard sample
}

// gathering is a crowd under way.
type gathering struct {
	crowd
	server  *server
	tables  []*idleTable
	waiters *errgroup.Group
	held    atomic.Int64
	refused atomic.Int64
}

type idleTable struct {
	*table
	watched bool
	once    sync.Once
	heard   chan time.Time // Yields when a seat first learned of the timeout.
}

func (c crowd) measure(s site) (crowdResult, error) {
	result := crowdResult{crowd: c}
	srv, err := s.serve(fmt.Sprintf("crowd-%d.db", c.spread))
	if err != nil {
		return result, err
	}
	defer srv.stop()

	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	g := &gathering{crowd: c, server: srv, tables: make([]*idleTable, c.watched+c.unwatched)}
	g.waiters, ctx = errgroup.WithContext(ctx)
	if err = g.open(ctx); err == nil {
		// This process holds the other end of every wait, on the same cores. A collection of its own would count as the server's delay.
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		err = g.measureIdle(&result)
	}
	if err == nil {
		err = g.measureDeadlines(ctx, &result)
	}
	hangUp()
	if waitErr := g.waiters.Wait(); waitErr != nil {
		return result, waitErr
	}
	return result, err
}

func (g *gathering) open(ctx context.Context) error {
	began, n := time.Now(), len(g.tables)
	firstDeadline := began.Add(g.opening + g.idle + 2*settling)
	return inParallel(n, func(i int) error {
		time.Sleep(time.Until(began.Add(g.opening * time.Duration(i) / time.Duration(n))))
		// A turn is in whole seconds, so the pace spreads the deadlines within each.
		t, err := g.server.openTable(max(1, int(time.Until(firstDeadline).Seconds())+1+i*g.spread/n))
		if err != nil {
			return err
		}
		idle := &idleTable{table: t, watched: i*g.unwatched/n == (i+1)*g.unwatched/n, heard: make(chan time.Time, 1)}
		g.tables[i] = idle
		for _, seat := range t.Tokens {
			if idle.watched && !slices.Contains(t.ToAct, seat.Seat) {
				g.waiters.Go(func() error { return g.keepWaiting(ctx, idle, seat) })
			}
		}
		return nil
	})
}

// keepWaiting waits for a seat's turn and then for each further step, so that
// the waits stay as many while the deadlines pass.
func (g *gathering) keepWaiting(ctx context.Context, t *idleTable, seat engine.Token) error {
	for query := ""; ; {
		g.held.Add(1)
		seen, err := t.wait(ctx, seat, query)
		g.held.Add(-1)
		if ctx.Err() != nil {
			return nil
		}
		if errors.Is(err, errUnavailable) && g.refused.Add(1) < int64(len(g.tables)) {
			continue
		}
		if err != nil {
			return err
		}
		if seen.Moves > 0 {
			t.once.Do(func() { t.heard <- time.Now() })
			query = "&after=" + strconv.Itoa(seen.Seq)
		}
	}
}

func (g *gathering) measureIdle(result *crowdResult) (err error) {
	time.Sleep(settling)
	held := g.held.Load()
	result.idleCPU, err = g.server.cpuOver(g.idle)
	result.held = int(min(held, g.held.Load()))
	return err
}

func (g *gathering) measureDeadlines(ctx context.Context, result *crowdResult) error {
	for _, t := range g.tables {
		time.Sleep(time.Until(t.Deadline.Add(settling)))
	}
	for _, t := range g.tables {
		at, err := t.timedOutAt()
		if err != nil {
			return err
		}
		if !t.watched {
			result.unwatchedStep.addTime(at.Sub(t.Deadline))
			continue
		}
		result.watchedStep.addTime(at.Sub(t.Deadline))
		select {
		case heard := <-t.heard:
			result.heard.addTime(heard.Sub(t.Deadline))
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	used, err := g.server.usage()
	result.peakMB, result.refused = used.PeakMB, int(g.refused.Load())
	return err
}

func (t *idleTable) timedOutAt() (time.Time, error) {
	var page struct{ Steps []engine.Step }
	if _, err := t.server.get(t.path()+"/steps?limit=1&after="+strconv.Itoa(t.Seq), &page); err != nil {
		return time.Time{}, err
	}
	if len(page.Steps) == 0 || !page.Steps[0].Timeout {
		return time.Time{}, fmt.Errorf("session %s has no timeout after its deadline", t.ID)
	}
	return page.Steps[0].At.Time, nil
}

func (r crowdResult) report() report {
	return report{
		fmt.Sprintf("A crowd: %d tables with waits and %d without, whose deadlines fall evenly over %d s", r.watched, r.unwatched, r.spread),
		[]row{
			count("waits held", r.held, 2*r.watched),
			count("waits refused", r.refused, 0),
			{"peak memory, MB", fmt.Sprintf("%.0f", r.peakMB), fmt.Sprintf("under %d", mostMB), r.peakMB < mostMB},
			idleCPU(r.idleCPU),
			lateness("timeout's step, with waits", r.watchedStep),
			lateness("next seat hears", r.heard),
			lateness("timeout's step, unwatched", r.unwatchedStep),
		},
	}
}

func idleCPU(share float64) row {
	return row{name: "idle CPU", figure: fmt.Sprintf("%.1f%% of a core", 100*share)}
}

func lateness(name string, late sample) row {
	return row{name + ", ms late", late.spread(), fmt.Sprintf("worst within %d", mostLateMs), slices.Min(late) >= 0 && slices.Max(late) <= mostLateMs}
}
