package arena

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
)

// backend is what every part of an arena works with.
type backend struct {
	store  Store
	games  engine.Catalog
	alarms Alarms
	now    func() time.Time
	log    *slog.Logger
}

// storeTimeout turns a store that hangs into a prompt error.
const storeTimeout = 4 * time.Second

// reading bounds a read from the store.
func reading(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, storeTimeout)
}

// writing bounds a write to the store. It outlives a caller who hangs up, so that a
// write that has begun is finished.
func writing(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

// unavailable logs a store's error, and returns one for the caller that gives none of its details.
func (b *backend) unavailable(ctx context.Context, err error) error {
	if errors.Is(err, engine.ErrNewerFormat) { // Asking again will not help.
		b.log.ErrorContext(ctx, "stored data cannot be read", "error", err)
		return engine.Errorf(engine.Internal, "This cannot be read: %s.", engine.ErrNewerFormat)
	}
	if !errors.Is(err, context.Canceled) {
		b.log.ErrorContext(ctx, "the store is unavailable", "error", err)
	}
	return &engine.Error{
		Code:       engine.Unavailable,
		Detail:     `The store is unavailable. Try again shortly: a move with its "turn", or a message with an Idempotency-Key, is safe to send twice.`,
		RetryAfter: time.Second,
	}
}

// unreadable reports stored data that cannot be decoded, and is left as it is.
func (b *backend) unreadable(ctx context.Context, where string, err error) error {
	b.log.ErrorContext(ctx, "stored data cannot be read", "where", where, "error", err)
	return engine.Errorf(engine.Internal, "This record cannot be read: %s.", err)
}

func hasCode(err error, code engine.Code) bool {
	refusal, ok := errors.AsType[*engine.Error](err)
	return ok && refusal.Code == code
}

// forEach makes some calls to the store, a few at a time, until one fails.
func forEach(ctx context.Context, count int, call func(i int) error) error {
	calls, going := errgroup.WithContext(ctx)
	calls.SetLimit(8)
	for i := 0; i < count && going.Err() == nil; i++ {
		calls.Go(func() error { return call(i) })
	}
	return cmp.Or(calls.Wait(), ctx.Err())
}

// parallelReads bounds how many sessions or records one request reads at once.
const parallelReads = 16
