// Package arena runs sessions over a store. To change a session it reads the
// newest snapshot, asks the engine what follows, and commits that. The commit
// fails if another writer got there first.
package arena

import (
	"context"
	"errors"
	"log/slog"
	"sync"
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
	store  Store
	games  engine.Catalog
	access Access
	alarms Alarms
	now    func() time.Time
	log    *slog.Logger

	limiter   *limits.Limiter
	committed func(Notice)

	rooms       rooms
	clock       clockWatch
	released    chan struct{}
	releaseOnce sync.Once
}

// New returns an arena that is ready for use.
func New(config Config) *Arena {
	a := &Arena{
		store: config.Store, games: config.Games, access: config.Access, alarms: config.Alarms,
		now: config.Now, log: config.Log, limiter: config.Limiter, committed: config.Committed, released: make(chan struct{}),
	}
	if a.now == nil {
		a.now = time.Now
	}
	if a.log == nil {
		a.log = slog.Default()
	}
	return a
}

// Games returns the games on offer.
func (a *Arena) Games() engine.Catalog { return a.games }

// storeTimeout turns a store that hangs into a prompt error.
const storeTimeout = 4 * time.Second

func reading(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, storeTimeout)
}

// writing outlives a caller who hangs up, so that what a write began is finished.
func writing(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

// unavailable logs a store's error, whose words are for the operator alone.
func (a *Arena) unavailable(ctx context.Context, err error) error {
	if errors.Is(err, engine.ErrNewerFormat) { // Asking again will not help.
		a.log.ErrorContext(ctx, "stored data cannot be read", "error", err)
		return engine.Errorf(engine.Internal, "This cannot be read: %s.", engine.ErrNewerFormat)
	}
	if !errors.Is(err, context.Canceled) {
		a.log.ErrorContext(ctx, "the store is unavailable", "error", err)
	}
	return &engine.Error{
		Code:       engine.Unavailable,
		Detail:     `The store is unavailable. Try again shortly: a move with its "turn", or a message with an Idempotency-Key, is safe to send twice.`,
		RetryAfter: time.Second,
	}
}

// unreadable reports stored data that cannot be decoded, and is left as it is.
func (a *Arena) unreadable(ctx context.Context, where string, err error) error {
	a.log.ErrorContext(ctx, "stored data cannot be read", "where", where, "error", err)
	return engine.Errorf(engine.Internal, "This record cannot be read: %s.", err)
}

func hasCode(err error, code engine.Code) bool {
	refusal, ok := errors.AsType[*engine.Error](err)
	return ok && refusal.Code == code
}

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
