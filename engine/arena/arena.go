// Package arena runs sessions over a store. To change a session it reads the
// newest snapshot, asks the engine what follows, and commits that. The commit
// fails if another writer got there first.
package arena

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// Config is what an Arena is made from. Store and Games are required.
type Config struct {
	Store  Store
	Games  engine.Catalog
	Access Access

	// Limiter is nil where callers have no limits.
	Limiter *limits.Limiter

	// Alarms may be nil in a process that opens no session and wakes none.
	Alarms Alarms

	// Committed, if set, is told of each commit that this process makes. It is
	// called on the way to the reply, so it must not block.
	Committed func(Notice)

	// Now and Log default to the real clock and the default logger.
	Now func() time.Time
	Log *slog.Logger
}

// Arena is safe for concurrent use, and any number of them may share a store.
// Its methods refuse with an *engine.Error; any other error is a fault.
type Arena struct {
	// Each part uses only those above it, and their exported methods are the arena's.
	*backend           // The store, the games, the alarms and the time.
	*gate              // Who a bearer is, what it may do, and what it is charged.
	*listService       // Lists of sessions.
	*sessionService    // One session: reading it, moving, talking and waiting.
	*ratingService     // Leaderboards.
	*agentService      // Registered agents and their keys.
	*lobbyService      // Creating and joining tables.
	*queueService      // Rated tables, for whoever comes.
	*moderationService // The operator's removals.
	*wakeService       // Deadlines, and what follows a game's end.
}

// New returns an arena that is ready for use.
func New(config Config) *Arena {
	b := &backend{store: config.Store, games: config.Games, alarms: config.Alarms, now: config.Now, log: cmp.Or(config.Log, slog.Default())}
	if b.now == nil {
		b.now = time.Now
	}
	a := &Arena{backend: b}
	a.gate = &gate{backend: b, access: config.Access, limiter: config.Limiter}
	a.listService = &listService{backend: b}
	a.sessionService = &sessionService{backend: b, gate: a.gate, lists: a.listService, committed: config.Committed, released: make(chan struct{})}
	a.ratingService = &ratingService{backend: b}
	a.agentService = &agentService{backend: b, gate: a.gate, ratings: a.ratingService}
	a.lobbyService = &lobbyService{backend: b, gate: a.gate, lists: a.listService, sessions: a.sessionService, agents: a.agentService}
	a.queueService = &queueService{backend: b, gate: a.gate, sessions: a.sessionService, lobby: a.lobbyService}
	a.moderationService = &moderationService{backend: b, gate: a.gate, sessions: a.sessionService, tournaments: a.Tournaments()}
	a.wakeService = &wakeService{backend: b, lists: a.listService, sessions: a.sessionService, ratings: a.ratingService, tournaments: a.Tournaments()}
	return a
}

// Games returns the games on offer.
func (a *Arena) Games() engine.Catalog { return a.games }

// Check reports whether the store can be read. A store that has a Check method
// of its own, for faults that no read would show, must pass that too.
func (a *Arena) Check(ctx context.Context) error {
	readCtx, cancel := reading(ctx)
	defer cancel()
	_, err := a.store.Load(readCtx, "health", 0)
	if store, ok := a.store.(interface{ Check(context.Context) error }); ok && err == nil {
		err = store.Check(readCtx)
	}
	if err != nil {
		return a.unavailable(ctx, err)
	}
	return nil
}
