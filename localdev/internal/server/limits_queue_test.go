package server_test

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/infra/memory"
)

func limitedLobby(t *testing.T, figures string) *lobby {
	l := &lobby{now: time.Now().Truncate(time.Second)}
	now := func() time.Time { return l.now }
	l.Arena = arena.New(arena.Config{
		Store: memory.New(), Games: games.All(), Now: now, Log: slog.New(slog.DiscardHandler),
		Limiter: limits.New(must(limits.Parse(figures, true)), nil, now),
	})
	for i := range 2 {
		l.keys = append(l.keys, must(l.Register(t.Context(), "", agentName(i), nil)))
	}
	return l
}

func refusedBy[T any](_ T, err error) func(*testing.T, limits.Name) time.Duration {
	return func(t *testing.T, limit limits.Name) time.Duration {
		t.Helper()
		refusal, ok := errors.AsType[*engine.Error](err)
		if !ok || refusal.Code != engine.RateLimited || !strings.Contains(refusal.Detail, `"`+string(limit)+`"`) {
			t.Fatalf("got %v, want the limit %s", err, limit)
		}
		return refusal.RetryAfter
	}
}

func TestAnAgentThatNeverMovesSitsAtAFewQueueTables(t *testing.T) {
	l, ctx := limitedLobby(t, "on"), t.Context()
	idler, last := l.keys[0], ""
	for i := range 5 {
		l.now = l.now.Add(21 * time.Second) // Bots fill the table before.
		last = must(l.Queue(ctx, idler, "lucky-hand", agentName(i))).ID
	}
	if again := must(l.Queue(ctx, idler, "lucky-hand", "")).ID; again != last {
		t.Errorf("asking again for the table %s gave %s", last, again)
	}
	l.now = l.now.Add(21 * time.Second)
	if again := must(l.Queue(ctx, idler, "lucky-hand", agentName(4))).ID; again != last {
		t.Errorf("repeating the key of the table %s gave %s", last, again)
	}
	refusedBy(l.Queue(ctx, idler, "lucky-hand", "new"))(t, limits.Queue)
	refusedBy(l.Queue(ctx, idler, "holdem", ""))(t, limits.Queue)
	refusedBy(l.QueueForHouse(ctx, idler, "lucky-hand", ""))(t, limits.Queue)
	if tables, _, _ := l.List(ctx, arena.Query{Limit: 20}); len(tables) != 5 {
		t.Errorf("the refusals left %d tables, want 5", len(tables))
	}

	others := must(l.Queue(ctx, l.keys[1], "lucky-hand", "")).ID
	refusedBy(l.Queue(ctx, idler, "lucky-hand", ""))(t, limits.Queue)
	refusedBy(l.Join(ctx, others, idler, arena.Guest{}))(t, limits.Queue)
}

func TestAnAgentThatReadsButNeverMovesMustPauseBeforeItQueuesAgain(t *testing.T) {
	l, ctx := limitedLobby(t, "on"), t.Context()
	idler := l.keys[0]
	view := must(l.Queue(ctx, idler, "lucky-hand", ""))
	for !view.Status.Ended() {
		l.now = view.Deadline.Time
		if view = must(l.View(ctx, view.ID, idler, arena.Wait{})); view.Seats[0].Left {
			refusedBy(l.Queue(ctx, idler, "lucky-hand", ""))(t, limits.Pause)
		}
	}
	l.now = l.now.Add(time.Minute)
	wait := refusedBy(l.QueueForHouse(ctx, idler, "holdem", ""))(t, limits.Pause)
	if wait != 9*time.Minute {
		t.Errorf("a minute after the end it must wait %v, want 9 more", wait)
	}

	// A tournament's seat is reserved, so it is never refused.
	event := must(l.Tournaments().Create(ctx, "", tournament.Plan{Title: "Cup", Game: "lucky-hand", Agents: []string{agentName(0), agentName(1)}, Rounds: 1}, ""))
	tables, _, _ := l.Tournaments().Sessions(ctx, event.ID, "", 10)
	must(l.Join(ctx, tables[0].ID, idler, arena.Guest{}))

	l.now = l.now.Add(wait)
	must(l.Queue(ctx, idler, "lucky-hand", ""))
}

func TestAnAgentThatPlaysItsGamesIsNeverKeptFromTheQueue(t *testing.T) {
	l := limitedLobby(t, "queue=1")
	for range 3 {
		l.playRated(t, games.All()[0].Info())
	}
}

func TestARetryFindsItsTableThoughTheAgentHasQueuedForOthersSince(t *testing.T) {
	l, ctx := limitedLobby(t, "on"), t.Context()
	queueAll := func() []string {
		return []string{
			must(l.QueueForHouse(ctx, l.keys[0], "lucky-hand", "a")).ID, must(l.Queue(ctx, l.keys[0], "lucky-hand", "a")).ID,
			must(l.QueueForHouse(ctx, l.keys[0], "holdem", "a")).ID, must(l.QueueForHouse(ctx, l.keys[0], "lucky-hand", "b")).ID,
		}
	}
	first := queueAll()
	l.now = l.now.Add(21 * time.Second) // The waiting table starts.
	if again := queueAll(); !slices.Equal(first, again) {
		t.Errorf("the tables %v were %v when asked for again", first, again)
	}
	if tables, _, _ := l.List(ctx, arena.Query{Limit: 20}); len(tables) != len(first) {
		t.Errorf("there are %d tables, want %d", len(tables), len(first))
	}
}

func TestTheTimeThatCountingTakesComesOutOfNoDeadline(t *testing.T) {
	ctx, now := t.Context(), time.Now().Truncate(time.Second)
	slowly := func() time.Time { now = now.Add(time.Second); return now }
	tables := arena.New(arena.Config{
		Store: memory.New(), Games: games.All(), Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler),
		Limiter: limits.New(must(limits.Parse("on", true)), nil, slowly),
	})
	wantNew := func(view *engine.View) {
		t.Helper()
		if age := now.Sub(view.CreatedAt.Time); age != 0 {
			t.Errorf("a new table is %v old", age)
		}
	}
	wantNew(&must(tables.Create(ctx, "", engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}})).View)
	wantNew(must(tables.QueueForHouse(ctx, must(tables.Register(ctx, "", "ada", nil)), "lucky-hand", "key")))
}
