package push

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// answer does what a client's frame asks. It fails only if it cannot reply.
func (r *relay) answer(ctx context.Context, connection string, data []byte) error {
	asked, err := parseRequest(data)
	if err == nil {
		err = catchPanic(func() error { return r.serve(ctx, connection, asked) })
	}
	return r.refuseOn(ctx, err, connection, asked.session)
}

// refuseOn tells a client of an error, if there is one.
func (r *relay) refuseOn(ctx context.Context, err error, connection, sessionID string) error {
	if err == nil || errors.Is(err, errGone) {
		return nil
	}
	if code := wire.CodeOf(err); code != "" {
		// The detail is not logged, since it can repeat what the client sent.
		r.log.InfoContext(ctx, "a frame was refused", "code", code)
	} else {
		r.log.ErrorContext(ctx, "a frame could not be answered", "error", err)
	}
	if err := r.send(ctx, connection, errorFrame(sessionID, err)); !errors.Is(err, errGone) {
		return err
	}
	return nil
}

func (r *relay) serve(ctx context.Context, connection string, asked request) error {
	if asked.kind == "ping" {
		return r.send(ctx, connection, pong)
	}
	watch := arena.Watch{Topic: sessionTopic(asked.session), ID: watchID(connection, asked.token), Connection: connection, Every: asked.every}
	if asked.session == "" {
		var err error
		if watch.Viewer, err = r.feed.Agent(ctx, asked.token); err != nil {
			return err
		}
		watch.Topic = agentTopic(watch.Viewer.Agent)
	}
	switch {
	case asked.kind == "unwatch":
		return r.refusalFor(ctx, r.watches.Remove(ctx, watch))
	case asked.session == "":
		return r.watchAgent(ctx, watch, asked.token)
	}
	return r.watchSession(ctx, watch, asked)
}

// watchSession stores a watch and sends the first view. It reads the session again once the
// watch is stored, so that every commit is either in that view or finds the watch.
func (r *relay) watchSession(ctx context.Context, watch arena.Watch, asked request) error {
	session, viewer, err := r.feed.Look(ctx, asked.session, asked.token)
	if err != nil {
		return err
	}
	if watch.Viewer = viewer; !isSpent(watch, session, time.Now()) {
		if err := r.add(ctx, watch, asked.token); err != nil {
			return err
		}
		news, err := r.feed.Since(ctx, session.ID(), session.Entries())
		if err != nil {
			return err
		}
		if news.Session != nil {
			session = news.Session
		}
	}
	return r.show(ctx, watch, session)
}

func (r *relay) watchAgent(ctx context.Context, watch arena.Watch, key string) error {
	if err := r.add(ctx, watch, key); err != nil {
		return err
	}
	tables, err := r.feed.Tables(ctx, watch.Viewer.Agent)
	var senders errgroup.Group
	senders.SetLimit(r.atOnce)
	for _, table := range tables {
		senders.Go(func() error {
			return r.refuseOn(ctx, catchPanic(func() error { return r.showTable(ctx, watch, table.ID, key) }), watch.Connection, table.ID)
		})
	}
	return errors.Join(err, senders.Wait())
}

func (r *relay) showTable(ctx context.Context, watch arena.Watch, id, key string) error {
	session, _, err := r.feed.Look(ctx, id, key)
	if wire.CodeOf(err) == engine.NotFound {
		return nil // It is listed a moment before it exists, and its notice will follow.
	}
	if err != nil {
		return err
	}
	return r.show(ctx, watch, session)
}

func (r *relay) show(ctx context.Context, watch arena.Watch, session *engine.Session) error {
	if r.shown != nil {
		r.shown(session)
	}
	return r.send(ctx, watch.Connection, viewFrame(session, watch.Viewer.SeatIn(session)))
}

// refusalFor turns an error from storing a watch into one for the client. A store's own
// error is only logged.
func (r *relay) refusalFor(ctx context.Context, err error) error {
	if err == nil || wire.CodeOf(err) == engine.RateLimited || errors.Is(err, errGone) {
		return err
	}
	r.log.ErrorContext(ctx, "a watch could not be changed", "error", err)
	return engine.Errorf(engine.Unavailable, "The store is unavailable. Send the frame again shortly.")
}
