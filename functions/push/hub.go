package push

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// watchesPerSocket bounds the memory and polling that one connection can cause.
const watchesPerSocket = 1000

// Hub is push in a server that holds its own sockets. Its watches are in memory,
// since they end with the process just as their sockets do.
type Hub struct {
	// Trusts, if it is set before the first request, reports whether another origin's pages may connect.
	Trusts func(origin string) bool

	relay   relay
	ctx     context.Context // Ends at Close.
	stop    context.CancelFunc
	working sync.WaitGroup

	mu       sync.Mutex
	isClosed bool
	opened   int
	sockets  map[string]*socket
	topics   map[string]map[string]arena.Watch // By topic, then id.
	sessions map[string]*followed
	agents   map[string]bool // The topics whose tables are being listed.
}

// NewHub returns a hub that is ready for use. The caller must pass it the
// arena's commits, and Close it.
func NewHub(feed arena.Feed, log *slog.Logger) *Hub {
	h := &Hub{
		sockets: map[string]*socket{}, topics: map[string]map[string]arena.Watch{},
		sessions: map[string]*followed{}, agents: map[string]bool{},
	}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.relay = relay{feed: feed, watches: hubWatches{h}, send: h.send, log: log, atOnce: 1, shown: h.shown}
	return h
}

// Close ends every connection. The store is then no longer in use.
func (h *Hub) Close() {
	h.mu.Lock()
	h.isClosed = true
	sockets := slices.Collect(maps.Values(h.sockets))
	h.mu.Unlock()
	defer time.AfterFunc(closePatience, h.stop).Stop() // That cuts any client which has not answered.
	var closing sync.WaitGroup
	for _, s := range sockets {
		closing.Go(s.sayGoodbye)
	}
	closing.Wait()
	h.stop()
	h.working.Wait()
}

// begin reports false once the hub is closed. After true, the caller must call working.Done.
func (h *Hub) begin() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.isClosed {
		h.working.Add(1)
	}
	return !h.isClosed
}

func (h *Hub) send(_ context.Context, connection string, f frame) error {
	h.mu.Lock()
	s := h.sockets[connection]
	h.mu.Unlock()
	if s == nil {
		return errGone
	}
	s.queue(f)
	return nil
}

// hubWatches implements Watches.
type hubWatches struct{ *Hub }

type watchKey struct{ topic, id string }

func (h hubWatches) Add(_ context.Context, watch arena.Watch) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.sockets[watch.Connection]
	if s == nil {
		return errGone
	}
	if key := (watchKey{watch.Topic, watch.ID}); !slices.Contains(s.watches, key) {
		if len(s.watches) >= watchesPerSocket {
			return engine.Errorf(engine.RateLimited, "A connection holds at most %d watches. Unwatch some, or open another.", watchesPerSocket)
		}
		s.watches = append(s.watches, key)
	}
	if h.topics[watch.Topic] == nil {
		h.topics[watch.Topic] = map[string]arena.Watch{}
	}
	h.topics[watch.Topic][watch.ID] = watch
	if agent := watch.Viewer.Agent; agent != "" && watch.Topic == agentTopic(agent) && !h.agents[watch.Topic] {
		h.listLater(agent)
	}
	return nil
}

func (h hubWatches) Remove(_ context.Context, watch arena.Watch) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forget(watch)
	return nil
}

func (h hubWatches) On(_ context.Context, topic string) ([]arena.Watch, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.topics[topic])), nil
}

// forget removes a watch. The caller holds the hub's lock.
func (h *Hub) forget(watch arena.Watch) {
	if delete(h.topics[watch.Topic], watch.ID); len(h.topics[watch.Topic]) == 0 {
		delete(h.topics, watch.Topic)
	}
	if s := h.sockets[watch.Connection]; s != nil {
		s.watches = slices.DeleteFunc(s.watches, func(key watchKey) bool { return key == watchKey{watch.Topic, watch.ID} })
	}
}
