package client

import (
	"context"
	"strconv"
	"time"

	"github.com/parlor/parlor/engine"
)

const (
	waitQuery   = "?wait=25"
	longestWait = 25 * time.Second

	// leastWait spaces out the requests of one wait, as to a server that answers them early.
	leastWait = 500 * time.Millisecond

	// busyReadGap spaces out the reads that stand in for frames while the server is too busy for ?wait.
	busyReadGap = 5 * time.Second

	// deadlineGrace spreads out the waiters' reads after a deadline. The first read enforces
	// it, and the frames that follow make the other reads needless.
	deadlineGrace = 400 * time.Millisecond
)

// goal is what a wait is for.
type goal struct {
	isMet func(*snapshot) bool
	query string // Asks the server to hold a read until then.
	every bool   // Any commit may meet it, not only one that gives the seat its turn.
}

// Wait returns the session once this seat is to act, or the session has ended.
func (t *Table) Wait(ctx context.Context) (*engine.View, error) {
	return t.waitFor(ctx, goal{isMet: (*snapshot).isToActOrEnded, query: waitQuery})
}

// WaitAfter returns the session once it has a step past seq, or has ended.
func (t *Table) WaitAfter(ctx context.Context, seq int) (*engine.View, error) {
	return t.waitFor(ctx, stepPast(seq))
}

// WaitForNews is WaitAfter from a view that this seat has seen. It also returns
// once a private message has reached the seat, which adds no step.
func (t *Table) WaitForNews(ctx context.Context, seen *engine.View) (*engine.View, error) {
	step, heard := stepPast(seen.Seq), seen.AsidesHeard
	return t.waitFor(ctx, goal{
		isMet: func(s *snapshot) bool { return step.isMet(s) || s.heard > heard },
		query: step.query + "&heard=" + strconv.Itoa(heard), every: true,
	})
}

func stepPast(seq int) goal {
	return goal{
		isMet: func(s *snapshot) bool { return s.seq > seq || s.status.Ended() },
		query: waitQuery + "&after=" + strconv.Itoa(seq), every: true,
	}
}

// waitFor listens for frames, and meanwhile makes whatever read is due.
func (t *Table) waitFor(ctx context.Context, goal goal) (*engine.View, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	waiter := t.client.push.enter(t, goal)
	defer waiter.leave()
	var reading chan error // Nil unless a read is under way.
	for ctx.Err() == nil {
		next := waiter.next()
		if next.met != nil {
			next.met.needsRecheck.Store(true)
			return t.show(next.met), nil
		}
		var due <-chan time.Time
		switch delay := time.Until(next.readAt); {
		case reading != nil:
		case delay > 0:
			due = time.After(min(delay, next.within))
		default:
			waiter.askedAt, reading = time.Now(), make(chan error, 1)
			go func(done chan<- error) {
				_, err := t.fetch(ctx, t.read(next.query))
				done <- err
			}(reading)
		}
		select {
		case err := <-reading:
			if reading = nil; err != nil {
				return nil, err
			}
		case <-next.changed:
		case <-due:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// waiter is one call that waits.
type waiter struct {
	push   *push
	client *Client
	watch  *watch
	goal   goal

	readRequired tick // It needs the reply to a request that was sent after this.
	askedAt      time.Time
}

// waitStep is what a waiter does next: return a view, or read at some time unless things change first.
type waitStep struct {
	met *snapshot

	readAt  time.Time
	query   string
	changed <-chan struct{}
	within  time.Duration // The step must be reconsidered by then.
}

func (p *push) enter(t *Table, goal goal) *waiter {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := p.hold(t.topic)
	if seen := t.lastSeen.Load(); seen != nil && w.newest == nil {
		w.newest, w.heardAt = seen, seen.at
	}
	waiter := &waiter{push: p, client: t.client, watch: w, goal: goal}
	if w.newest == nil || (goal.isMet(w.newest) && !waiter.trusts(w.newest)) {
		waiter.readRequired = nextTick()
	}
	return waiter
}

// trusts reports whether a view that came before the call can stand for the session as it is.
func (w *waiter) trusts(s *snapshot) bool {
	isOverdue := s.isToAct && time.Now().After(w.push.skew.local(s.deadline))
	mayHaveMissed := w.goal.every && (!w.watch.every || !w.watch.isAnswered)
	return !s.needsRecheck.Load() && !isOverdue && !mayHaveMissed && !w.push.mustPoll(w.client, w.watch)
}

func (w *waiter) leave() {
	w.push.mu.Lock()
	defer w.push.mu.Unlock()
	w.push.release(w.watch)
}

func (w *waiter) next() waitStep {
	p, watch := w.push, w.watch
	p.mu.Lock()
	defer p.mu.Unlock()
	// A read comes first, since frames name a seat and only the server knows the bearer's.
	isCurrent := watch.newest != nil && watch.lastRead >= max(w.readRequired, watch.readRequired)
	if isCurrent && w.goal.isMet(watch.newest) {
		return waitStep{met: watch.newest}
	}
	if isCurrent {
		p.subscribe(w.client, watch, w.goal.every)
	}
	next := waitStep{changed: watch.changed, within: time.Hour}
	switch mustPoll := p.mustPoll(w.client, watch); {
	case mustPoll && p.mayHoldRequest(w.client):
		next.readAt, next.query = w.askedAt.Add(leastWait), w.goal.query
	case mustPoll && isCurrent:
		next.readAt = watch.heardAt.Add(max(leastWait, min(busyReadGap, watch.newest.turnLength/6)))
	case isCurrent:
		if next.readAt = later(w.safetyRead(), w.askedAt.Add(leastWait/2)); !watch.isAnswered {
			next.within = time.Until(watch.answerBy)
		}
	}
	return next
}

// safetyRead returns when to stop relying on frames. One may be lost, and a seat
// that is away gets none. And on AWS only a request enforces a deadline on time.
func (w *waiter) safetyRead() time.Time {
	seen, heardAt := w.watch.newest, w.watch.heardAt
	quiet := heardAt.Add(seen.turnLength / 3)
	if seen.deadline.IsZero() {
		return quiet
	}
	// If a read found the deadline still standing, the clocks differ, and the gap doubles.
	deadline := w.push.skew.local(seen.deadline)
	return earlier(quiet, later(deadline, heardAt.Add(heardAt.Sub(deadline))).Add(jittered(deadlineGrace)))
}
