package arena

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/engine"
)

// room is what this process's requests for one session share: the newest
// snapshot that any has seen, a lock for writing, and the held waits. It lasts
// only while a request or a watch is in it, and is there for speed alone.
type room struct {
	id      string
	users   int           // Guarded by rooms.mu.
	writing chan struct{} // Holds one value while a request is writing.

	mu        sync.Mutex
	newest    *engine.Session
	checkedAt time.Time
	waiters   []*waiter
}

type waiter struct {
	ready func(*engine.Session) bool
	woken chan struct{}
}

type rooms struct {
	mu   sync.Mutex
	open map[string]*room
}

func (rs *rooms) enter(id string) *room {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.open[id]
	if r == nil {
		if rs.open == nil {
			rs.open = map[string]*room{}
		}
		r = &room{id: id, writing: make(chan struct{}, 1)}
		rs.open[id] = r
	}
	r.users++
	return r
}

func (rs *rooms) leave(r *room) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r.users--; r.users == 0 {
		delete(rs.open, r.id)
	}
}

func (rs *rooms) count() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.open)
}

// lock waits for the right to write. It gives up once the writes ahead have stalled,
// since behind a store that hangs each would otherwise time out in turn.
func (r *room) lock(ctx context.Context) error {
	select {
	case r.writing <- struct{}{}:
		return nil
	default:
	}
	for {
		before := r.session()
		select {
		case r.writing <- struct{}{}:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(storeTimeout):
			if r.session() == before {
				return errors.New("the session's earlier writes have stalled")
			}
		}
	}
}

func (r *room) unlock() { <-r.writing }

// session returns the newest snapshot seen here, or nil.
func (r *room) session() *engine.Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.newest
}

// isRemoved reports whether the newest snapshot seen here shows the session taken down.
func (r *room) isRemoved() bool {
	newest := r.session()
	return newest != nil && newest.IsRemoved()
}

// publish takes a stored snapshot, and wakes the waits that it satisfies.
func (r *room) publish(session *engine.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.newest != nil && r.newest.Entries() >= session.Entries() {
		return
	}
	r.newest = session
	r.waiters = slices.DeleteFunc(r.waiters, func(w *waiter) bool {
		ready := w.ready(session)
		if ready {
			close(w.woken)
		}
		return ready
	})
}

// listen returns a waiter that is woken once ready holds, which may be at once.
func (r *room) listen(ready func(*engine.Session) bool) *waiter {
	w := &waiter{ready: ready, woken: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	if ready(r.newest) {
		close(w.woken)
	} else {
		r.waiters = append(r.waiters, w)
	}
	return w
}

func (r *room) forget(w *waiter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiters = slices.DeleteFunc(r.waiters, func(other *waiter) bool { return other == w })
}

// claimPoll lets one of the room's waits poll the store in each interval.
func (r *room) claimPoll(interval time.Duration) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.checkedAt) < interval {
		return false
	}
	r.checkedAt = time.Now()
	return true
}
