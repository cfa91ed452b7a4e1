package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"log/slog"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

// arenaBackend is the Backend of one request to the server itself.
type arenaBackend struct {
	arena   *arena.Arena
	log     *slog.Logger
	maxWait *time.Duration

	key, agent string // Both empty for a guest.
}

// forModel logs an error, and returns what the model may see of it.
func (b *arenaBackend) forModel(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	code := b.CodeOf(err)
	if code == "" {
		b.log.ErrorContext(ctx, "a request failed", "route", Path, "error", err)
		return errFault
	}
	// The detail is not logged, since it can repeat what the caller sent.
	b.log.InfoContext(ctx, "refused", "route", Path, "code", code)
	return fmt.Errorf("%w (%s)", err, code)
}

func (*arenaBackend) CodeOf(err error) engine.Code { return wire.CodeOf(err) }

func (b *arenaBackend) Games(context.Context) ([]Game, error) {
	return wire.DescribeGames(b.arena.Games()), nil
}

func (b *arenaBackend) Game(ctx context.Context, id string) (Game, error) {
	game, err := wire.FindGame(b.arena.Games(), id)
	return game, b.forModel(ctx, err)
}

func (b *arenaBackend) Waiting(ctx context.Context, game string) iter.Seq2[engine.Summary, error] {
	return func(yield func(engine.Summary, error) bool) {
		for query := (arena.Query{Status: engine.Waiting, Game: game, Limit: 2 * maxTablesListed}); ; {
			page, next, err := b.arena.List(ctx, query)
			if err != nil {
				yield(engine.Summary{}, b.forModel(ctx, err))
				return
			}
			for _, table := range page {
				if !yield(table, nil) {
					return
				}
			}
			if query.Cursor = next; next == "" {
				return
			}
		}
	}
}

func (b *arenaBackend) Mine(ctx context.Context) (seated, invited []engine.Summary, _ error) {
	tables, err := b.arena.Feed().Tables(ctx, b.agent)
	for _, table := range tables {
		if table.Invites(b.agent) {
			invited = append(invited, table)
		} else {
			seated = append(seated, table)
		}
	}
	return seated, invited, b.forModel(ctx, err)
}

func (b *arenaBackend) Create(ctx context.Context, spec engine.Spec) (*engine.Seating, error) {
	seating, err := b.arena.Create(ctx, b.key, spec)
	return seating, b.forModel(ctx, err)
}

func (b *arenaBackend) Join(ctx context.Context, sessionID, guestName string) (*engine.Seating, error) {
	seating, err := b.arena.Join(ctx, sessionID, b.key, arena.Guest{Name: guestName})
	return seating, b.forModel(ctx, err)
}

func (b *arenaBackend) Queue(ctx context.Context, game string) (*engine.View, error) {
	view, err := b.arena.Queue(ctx, b.key, game, "")
	return view, b.forModel(ctx, err)
}

func (b *arenaBackend) QueueForHouse(ctx context.Context, game string) (*engine.View, error) {
	view, err := b.arena.QueueForHouse(ctx, b.key, game, "")
	return view, b.forModel(ctx, err)
}

func (b *arenaBackend) Table(sessionID, token string) Table {
	if token == "" {
		token = b.key
	}
	return arenaTable{b, sessionID, token}
}

type arenaTable struct {
	*arenaBackend
	id, bearer string
}

func (t arenaTable) View(ctx context.Context) (*engine.View, error) { return t.WaitFor(ctx, 0) }

func (t arenaTable) WaitFor(ctx context.Context, longest time.Duration) (*engine.View, error) {
	if t.maxWait != nil {
		longest = min(longest, *t.maxWait)
	}
	view, err := t.arena.View(ctx, t.id, t.bearer, arena.Wait{For: longest, SeatsOnly: true})
	return view, t.forModel(ctx, err)
}

func (t arenaTable) SendRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error) {
	data, err := json.Marshal(fields)
	if err != nil {
		return nil, t.forModel(ctx, err)
	}
	body, err := loose.Parse(data)
	if err != nil {
		return nil, t.forModel(ctx, err)
	}
	move := wire.ReadMove(body)
	if err := body.Err(); err != nil {
		return nil, t.forModel(ctx, err)
	}
	move.Turn = &turn
	view, err := t.arena.Act(ctx, t.id, t.bearer, move, arena.Wait{})
	return view, t.forModel(ctx, err)
}

func (t arenaTable) Say(ctx context.Context, message engine.Message, key string) (*engine.Step, error) {
	step, err := t.arena.Say(ctx, t.id, t.bearer, message, key)
	return &step, t.forModel(ctx, err)
}

func (t arenaTable) Transcript(ctx context.Context, after int) (*engine.Transcript, error) {
	page, err := t.arena.Transcript(ctx, t.id, t.bearer, after)
	return page, t.forModel(ctx, err)
}
