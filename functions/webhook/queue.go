package webhook

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

// These bound each agent's share of the process.
const (
	maxInFlight = 32
	maxPending  = 1024

	// maxRetrying leaves room for new events, however many old ones are failing.
	maxRetrying = maxPending / 2
)

// Queue sends events from this process. What it holds is lost when it stops, so
// when it starts it sends again whatever may be owed.
type Queue struct {
	sender  Sender
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	lanes map[string]*lane // By agent, while it has events pending.
}

// lane keeps one agent's events from delaying any other's.
type lane struct {
	slots   chan struct{}
	pending map[Event]bool
}

// StartQueue returns a queue that runs until Stop.
func StartQueue(sender Sender) *Queue {
	q := &Queue{sender: sender, lanes: map[string]*lane{}}
	q.ctx, q.cancel = context.WithCancel(context.Background())
	if sender.Client.mode == Off {
		q.cancel()
		return q
	}
	q.start(func() {
		for pause := time.Second; q.resend() != nil && sleep(q.ctx, pause); {
			pause = min(2*pause, time.Minute)
		}
	})
	return q
}

// Notify takes the events of a commit, and does not block.
func (q *Queue) Notify(notice arena.Notice) {
	for _, event := range eventsIn(notice) {
		q.add(event)
	}
}

// Stop cuts short the deliveries under way. The store is then no longer in use.
func (q *Queue) Stop() {
	q.mu.Lock()
	q.cancel()
	q.mu.Unlock()
	q.running.Wait()
	q.sender.Client.transport.CloseIdleConnections()
}

// start runs work in the background, where a game that panics must not end the server.
func (q *Queue) start(work func()) {
	q.running.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				q.sender.Log.Error("a webhook's event panicked", "panic", fault, "stack", string(debug.Stack()))
			}
		}()
		work()
	})
}

// resend queues the events that an earlier process may have stopped without delivering.
func (q *Queue) resend() error {
	var retrySpan time.Duration
	for _, pause := range retryPauses {
		retrySpan += answerWithin + pause
	}
	receivers, err := q.sender.Arena.Webhooks().Receivers(q.ctx)
	for _, receiver := range receivers {
		sessions, err := receiver.Unsettled(q.ctx, retrySpan)
		if isUnavailable(err) {
			return err
		}
		for _, session := range sessions {
			for _, event := range currentEvents(session) {
				if event.Agent == receiver.Agent {
					q.add(event)
				}
			}
		}
	}
	return err
}

func (q *Queue) add(event Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ctx.Err() != nil {
		return
	}
	own := q.lanes[event.Agent]
	if own == nil {
		own = &lane{slots: make(chan struct{}, maxInFlight), pending: map[Event]bool{}}
		q.lanes[event.Agent] = own
	}
	if len(own.pending) >= maxPending {
		q.sender.Log.Warn("an event is dropped, as its receiver is too far behind", "agent", event.Agent, "type", event.Type)
	} else if !own.pending[event] {
		own.pending[event] = true
		q.start(func() { q.deliver(own, event) })
	}
}

func (q *Queue) deliver(own *lane, event Event) {
	defer q.forget(own, event)
	for ; ; event.Attempt++ {
		if pause := q.attempt(own, event); pause == 0 || q.isBacklogged(own) || !sleep(q.ctx, pause) {
			return
		}
	}
}

func (q *Queue) attempt(own *lane, event Event) (pause time.Duration) {
	select {
	case own.slots <- struct{}{}:
		defer func() { <-own.slots }()
		pause, _ = q.sender.attempt(q.ctx, event) // The arena logs its store's faults.
	case <-q.ctx.Done():
	}
	return pause
}

func (q *Queue) isBacklogged(own *lane) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(own.pending) > maxRetrying
}

func (q *Queue) forget(own *lane, event Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if delete(own.pending, event); len(own.pending) == 0 {
		delete(q.lanes, event.Agent)
	}
}
