package lambdastack

import (
	"errors"
	"fmt"
	"sync"
)

var errThrottled = errors.New("the concurrency limit is reached")

// Concurrency tells how hard a stack has pressed on Lambda's limits.
type Concurrency struct {
	Peak      int // The most invocations at once.
	Throttles int
}

// slots counts the invocations under way. A function with reserved concurrency
// has that many to itself, and the others share what is left of the account's.
type slots struct {
	mu      sync.Mutex
	shared  int            // 0 for no limit.
	busy    map[string]int // By function, or "" for those that share.
	running int
	seen    Concurrency
}

func newSlots(limit int, functions []*Function) (*slots, error) {
	s := &slots{shared: limit, busy: map[string]int{}}
	for _, f := range functions {
		if f.Concurrency != nil && limit != 0 {
			s.shared -= *f.Concurrency
		}
	}
	if limit != 0 && s.shared <= 0 {
		return nil, fmt.Errorf("the concurrency must be above the %d that functions reserve, or 0 for no limit", limit-s.shared)
	}
	return s, nil
}

// take claims a slot for an invocation, and returns what frees it, or nil if the function
// is throttled.
func (s *slots) take(f *Function) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	owner, isFull := "", s.shared > 0 && s.busy[""] >= s.shared
	if f.Concurrency != nil {
		owner, isFull = f.ID, s.busy[f.ID] >= *f.Concurrency
	}
	if isFull {
		s.seen.Throttles++
		return nil
	}
	s.busy[owner]++
	s.running++
	s.seen.Peak = max(s.seen.Peak, s.running)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.busy[owner]--
		s.running--
	}
}

// Concurrency returns the figures so far.
func (s *Stack) Concurrency() Concurrency {
	s.slots.mu.Lock()
	defer s.slots.mu.Unlock()
	return s.slots.seen
}
