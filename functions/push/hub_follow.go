package push

import (
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// A hub hears of its own process's commits at once, and polls the store for the
// others', as a held wait does.
const (
	firstPoll = 50 * time.Millisecond
	lastPoll  = 500 * time.Millisecond

	// These hold a crowded hub to about 1,000 polls and 50 lists a second.
	pollPerSession = time.Millisecond
	listPerAgent   = 20 * time.Millisecond

	leastListGap = time.Second
)

// followed is a session that somebody watches.
type followed struct {
	id      string
	release func()

	mu      sync.Mutex      // Held while its news is sent, which keeps that in order.
	session *engine.Session // As it was last shown, or nil.
	told    int             // How many of its entries all the watchers have heard of.

	isDropped bool
}

// Committed sends a commit of this process on to its watchers. It does not block.
func (h *Hub) Committed(notice arena.Notice) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.isClosed || len(h.topics) == 0 || !slices.ContainsFunc(topicsOf(notice.Session), func(topic string) bool { return h.topics[topic] != nil }) {
		return
	}
	f := h.follow(notice.Session.ID(), notice.Follows())
	h.working.Go(func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if notice.Follows() > f.told { // Some other commit came first.
			h.catchUp(f)
		} else if notice.Session.Entries() > f.told {
			h.tell(f, notice)
		}
	})
}

// shown makes sure that a new watcher hears of whatever follows its first view.
func (h *Hub) shown(session *engine.Session) {
	for isKept := false; !isKept; {
		h.mu.Lock()
		f := h.follow(session.ID(), session.Entries())
		h.mu.Unlock()
		f.mu.Lock()
		if f.told = min(f.told, session.Entries()); f.session == nil {
			f.session = session
		}
		isKept = !f.isDropped
		f.mu.Unlock()
	}
}

// follow returns a session's entry, and starts polling it if it is new. The caller holds the hub's lock.
func (h *Hub) follow(id string, told int) *followed {
	if h.sessions[id] == nil {
		h.sessions[id] = &followed{id: id, told: told, release: h.relay.feed.Keep(id)}
		h.pollLater(h.sessions[id], firstPoll)
	}
	return h.sessions[id]
}

// catchUp sends any commits that the watchers have not heard of, and reports whether there
// were some. The caller holds the session's lock.
func (h *Hub) catchUp(f *followed) bool {
	notice, err := h.relay.feed.Since(h.ctx, f.id, f.told)
	return err == nil && notice.Session != nil && h.tell(f, notice) // The arena has logged any error.
}

// tell sends a notice to the watchers. It reports false if the store was unavailable, and
// the next poll then finds the same commits. The caller holds the session's lock.
func (h *Hub) tell(f *followed, notice arena.Notice) bool {
	err := catchPanic(func() error { return h.relay.notify(h.ctx, notice) })
	if wire.CodeOf(err) == engine.Unavailable {
		return false
	}
	if err != nil {
		h.relay.log.ErrorContext(h.ctx, "a commit could not be announced", "session", f.id, "error", err)
	}
	f.session, f.told = notice.Session, notice.Session.Entries()
	return true
}

func (h *Hub) later(delay time.Duration, work func()) {
	time.AfterFunc(delay, func() {
		if h.begin() {
			defer h.working.Done()
			work()
		}
	})
}

func (h *Hub) pollLater(f *followed, gap time.Duration) {
	h.later(gap, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if gap *= 2; h.catchUp(f) {
			gap = firstPoll
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		if f.session != nil && h.stillWatched(f.session) {
			h.pollLater(f, min(gap, max(lastPoll, pollPerSession*time.Duration(len(h.sessions)))))
		} else {
			f.isDropped = true
			f.release()
			delete(h.sessions, f.id)
		}
	})
}

// stillWatched reports whether any watch may hear more of a session, and removes those
// of the session's own that will not. The caller holds the hub's lock.
func (h *Hub) stillWatched(session *engine.Session) (isWatched bool) {
	now := time.Now()
	for _, topic := range topicsOf(session) {
		for _, watch := range h.topics[topic] {
			if !isSpent(watch, session, now) {
				isWatched = true
			} else if topic == sessionTopic(session.ID()) {
				h.forget(watch)
			}
		}
	}
	return isWatched
}

// listLater looks for the tables that other processes give an agent, for as long
// as it is watched. It needs the hub's lock.
func (h *Hub) listLater(agent string) {
	topic := agentTopic(agent)
	h.agents[topic] = true
	h.later(max(leastListGap, listPerAgent*time.Duration(len(h.agents))), func() {
		tables, _ := h.relay.feed.Tables(h.ctx, agent) // The arena has logged any error.
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.topics[topic] == nil {
			delete(h.agents, topic)
			return
		}
		for _, table := range tables {
			h.follow(table.ID, 0)
		}
		h.listLater(agent)
	})
}
