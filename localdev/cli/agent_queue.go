package cli

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func (a *agent) playQueue(ctx context.Context) error {
	if err := a.checkGame(ctx, a.game); err != nil {
		return err
	}
	open, err := a.signIn(ctx)
	if err != nil {
		return err
	}
	tables, resuming := errgroup.WithContext(ctx)
	for _, table := range open {
		tables.Go(func() error { return a.playUnlessGone(resuming, table.ID) })
	}
	err = tables.Wait()
	queue := a.withKey().Queue
	if a.opponents == "house" {
		queue = a.withKey().QueueForHouse
	}
	for err == nil && (a.games == 0 || a.finished < a.games) {
		if a.cannotPlay != nil {
			return a.cannotPlay
		}
		var view *engine.View
		if view, err = queue(ctx, a.game); err == nil {
			err = a.playUnlessGone(ctx, view.ID)
		}
	}
	return err
}

// playUnlessGone carries on past a table that the operator has taken down.
func (a *agent) playUnlessGone(ctx context.Context, id string) error {
	err := a.playTable(ctx, id)
	if client.CodeOf(err) == engine.NotFound {
		a.log.Warn("the table is gone", "session", id)
		return nil
	}
	return err
}
