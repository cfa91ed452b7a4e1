package arenatest

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

// hall is an arena whose clock gains a second whenever a game begins or ends.
type hall struct {
	*arena.Arena
	t   *testing.T
	now *time.Time
}

func newHall(t *testing.T, store arena.Store, now *time.Time) hall {
	return hall{arena.New(arena.Config{
		Store: store, Games: games.All(), Log: quiet, Access: must(arena.ParseAccess("open", operator)), Now: func() time.Time { return *now },
	}), t, now}
}

func (h hall) begin(game string, isListed bool) *engine.Seating {
	*h.now = h.now.Add(time.Second)
	table := spec(game, "Ada", "Bo")
	table.Options, table.TurnSeconds, table.Listed = map[string]int{"hands": 1}, new(3600), &isListed
	return must(h.Create(h.t.Context(), "", table))
}

func (h hall) end(table *engine.Seating) string {
	*h.now = h.now.Add(time.Second)
	view := must(h.Act(h.t.Context(), table.ID, table.Tokens[table.ToAct[0]-1].Token, move("fold"), arena.Wait{}))
	want(h.t, "status", view.Status, engine.Finished)
	return table.ID
}

// wantEndings takes the ids with the earliest first, and reads them in pages of several sizes.
func (h hall) wantEndings(game string, ids ...string) {
	h.t.Helper()
	for _, limit := range []int{1, 3, 50} {
		var got []string
		for cursor, isLast := "", false; !isLast; isLast = cursor == "" {
			page, next, err := h.Endings(h.t.Context(), game, cursor, limit)
			want(h.t, "error", err, nil)
			for _, ending := range page {
				got = append(got, ending.ID)
			}
			cursor = next
		}
		if slices.Reverse(got); !slices.Equal(got, ids) {
			h.t.Fatalf("in pages of %d, got\n%q, want\n%q", limit, got, ids)
		}
	}
}

// withoutEndings writes what releases did before games were listed by their end.
type withoutEndings struct{ arena.Store }

func (s withoutEndings) Listing(ctx context.Context, id string) (arena.Listing, error) {
	if strings.HasPrefix(id, "0e") {
		return arena.Listing{}, nil
	}
	return s.Store.Listing(ctx, id)
}

func TestFinishedGamesAreListedInTheOrderThatTheyEnded(t *testing.T) {
	onEachStore(t, func(t *testing.T, store arena.Store) {
		h, rng := newHall(t, store, new(time.Now())), rand.New(rand.NewPCG(1, 2))
		long, live := h.begin("d12-poker", true), []*engine.Seating{}
		var ended []string
		for range 16 {
			live = append(live, h.begin("lucky-hand", true))
			for len(live) > rng.IntN(6) {
				at := rng.IntN(len(live))
				ended, live = append(ended, h.end(live[at])), slices.Delete(live, at, at+1)
			}
		}
		h.end(h.begin("lucky-hand", false))
		h.end(long)

		h.wantEndings("", append(ended, long.ID)...)
		h.wantEndings("lucky-hand", ended...)
		h.wantEndings("d12-poker", long.ID)
		want(t, "wake-ups", len(wakeUps(t, store)), len(live))
		summaries, _, err := h.List(t.Context(), arena.Query{Status: engine.Finished, Limit: 50})
		want(t, "the API's list", len(must(summaries, err)), len(ended)+1)
		want(t, "its last", summaries[len(ended)].ID, long.ID)
	})
}

func TestAGameWithNoEndingStoredStandsAtItsCreation(t *testing.T) {
	onEachStore(t, func(t *testing.T, store arena.Store) {
		now := new(time.Now())
		older, h := newHall(t, withoutEndings{store}, now), newHall(t, store, now)
		first, across, second := older.begin("lucky-hand", true), older.begin("lucky-hand", true), older.begin("lucky-hand", true)
		older.end(second)
		older.end(first)
		quick := h.end(h.begin("lucky-hand", true))
		*now = now.Add(time.Second)
		bots := must(h.Create(t.Context(), "", engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "random"}}}))
		h.end(across)
		h.wantEndings("", first.ID, second.ID, quick, bots.ID, across.ID)
	})
}

func TestAGameThatIsTakenDownLeavesTheEndings(t *testing.T) {
	store := memory.New()
	h := newHall(t, store, new(time.Now()))
	kept, removed := h.end(h.begin("lucky-hand", true)), h.end(h.begin("lucky-hand", true))
	want(t, "error", h.TakeDown(t.Context(), removed, operator), nil)
	h.wantEndings("", kept)
	_, err := store.Listing(t.Context(), "0e"+removed)
	want(t, "its ending", err, arena.ErrNotFound)
}

// endingsDown fails the first write of an ending, or else the second.
type endingsDown struct {
	arena.Store
	failsOpen bool
}

func (s endingsDown) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	if s.failsOpen && strings.HasPrefix(listing.ID, "0e") {
		return errDown
	}
	return s.Store.Open(ctx, listing, wake)
}

func (s endingsDown) Retire(ctx context.Context, listing arena.Listing) error {
	if strings.HasPrefix(listing.ID, "0e") {
		return errDown
	}
	return s.Store.Retire(ctx, listing)
}

func TestTheSweepMendsAnEndingThatWasNotWritten(t *testing.T) {
	for _, failsOpen := range []bool{true, false} {
		store, now := memory.New(), new(time.Now())
		h := newHall(t, store, now)
		long := h.begin("lucky-hand", true)
		quick := h.end(h.begin("lucky-hand", true))
		newHall(t, endingsDown{store, failsOpen}, now).end(long)

		*now = now.Add(2 * time.Hour)
		must(h.Sweep(t.Context(), 0))
		h.wantEndings("", quick, long.ID)
		want(t, "wake-ups", len(wakeUps(t, store)), 0)
	}
}
