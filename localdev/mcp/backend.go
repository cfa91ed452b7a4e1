package mcp

import (
	"context"
	"iter"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/tools"
)

// backend reaches a server through the client.
type backend struct{ *client.Client }

func (backend) CodeOf(err error) engine.Code { return client.CodeOf(err) }

func (b backend) Games(ctx context.Context) (all []tools.Game, _ error) {
	games, err := b.Client.Games(ctx)
	for _, game := range games {
		all = append(all, tools.Game(game))
	}
	return all, err
}

func (b backend) Game(ctx context.Context, id string) (tools.Game, error) {
	game, err := b.Client.Game(ctx, id)
	if err != nil {
		return tools.Game{}, err
	}
	return tools.Game(*game), nil
}

func (b backend) Waiting(ctx context.Context, game string) iter.Seq2[engine.Summary, error] {
	return b.Sessions(ctx, client.Filter{Status: engine.Waiting, Game: game})
}

func (b backend) Mine(ctx context.Context) (seated, invited []engine.Summary, _ error) {
	tables, err := b.MyTables(ctx)
	if client.CodeOf(err) == engine.Unauthorized { // The operator's key is no agent's.
		return nil, nil, nil
	}
	for _, table := range tables {
		if table.Invited {
			invited = append(invited, table.Summary)
		} else {
			seated = append(seated, table.Summary)
		}
	}
	return seated, invited, err
}

func (b backend) Table(sessionID, token string) tools.Table {
	t := &table{Table: b.Client.Table(sessionID, token)}
	t.isSeated.Store(token != "")
	return t
}

type table struct {
	*client.Table
	isSeated atomic.Bool
}

func (t *table) WaitFor(ctx context.Context, longest time.Duration) (*engine.View, error) {
	if !t.isSeated.Load() { // The key may have no seat here, and would wait in vain.
		if view, err := t.View(ctx); err != nil || view.You == nil {
			return view, err
		}
		t.isSeated.Store(true)
	}
	waiting, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	view, err := t.Wait(waiting)
	if err != nil && waiting.Err() != nil {
		return t.View(ctx)
	}
	return view, err
}

// Say ignores the idempotency key, since the client makes its own retries safe.
func (t *table) Say(ctx context.Context, message engine.Message, _ string) (*engine.Step, error) {
	return t.Table.Say(ctx, message)
}
