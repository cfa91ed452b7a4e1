package arenatest

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

const operator = "the-operator"

func newLobby(store arena.Store) *arena.Arena {
	return arena.New(arena.Config{Store: store, Games: games.All(), Access: must(arena.ParseAccess("open", operator)), Log: quiet})
}

func register(t *testing.T, lobby *arena.Arena, name string) string {
	return must(lobby.Register(t.Context(), "", name, nil))
}

func keyWorks(t *testing.T, lobby *arena.Arena, key string) bool {
	_, _, err := lobby.OpenSessions(t.Context(), key, "", 1)
	return err == nil
}

func TestAnAgentKeepsANameThatALaterHouseBotHas(t *testing.T) {
	store, key := memory.New(), strings.Repeat("k", 40)
	before := arena.New(arena.Config{Store: store, Games: engine.Catalog{engine.Catalog(games.All()).Newest("holdem")}, Log: quiet})
	must(before.Register(t.Context(), "", "solver", &key))

	after := newLobby(store)
	if _, err := after.Register(t.Context(), "", "solver", &key); err != nil || !keyWorks(t, after, key) {
		t.Errorf("registering again gave %v", err)
	}
	if _, err := after.Register(t.Context(), "", "solver-2", nil); err == nil {
		t.Error("a new agent took a bot's name")
	}
}

// crashing is a real store whose process dies after some writes.
type crashing struct {
	arena.Store
	mu         sync.Mutex
	writesLeft int
}

func (c *crashing) survives(write func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writesLeft--; c.writesLeft < 0 {
		return errDown
	}
	return write()
}

func (c *crashing) Put(ctx context.Context, key arena.Key, value []byte, version int) error {
	return c.survives(func() error { return c.Store.Put(ctx, key, value, version) })
}

func (c *crashing) Append(ctx context.Context, commit arena.Commit) error {
	return c.survives(func() error { return c.Store.Append(ctx, commit) })
}

func (c *crashing) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	return c.survives(func() error { return c.Store.Open(ctx, listing, wake) })
}

func (c *crashing) Update(ctx context.Context, listing arena.Listing) error {
	return c.survives(func() error { return c.Store.Update(ctx, listing) })
}

func (c *crashing) Retire(ctx context.Context, listing arena.Listing) error {
	return c.survives(func() error { return c.Store.Retire(ctx, listing) })
}

func (c *crashing) Forget(ctx context.Context, id string) error {
	return c.survives(func() error { return c.Store.Forget(ctx, id) })
}

// afterEveryCrash runs a scenario once for each write at which its call could
// die. The call is then made again, in a healthy process.
func afterEveryCrash(t *testing.T, scenario func(lobby *arena.Arena, dieAndRepeat func(call func(*arena.Arena) error))) {
	for writes, died := 0, true; died; writes++ {
		store := memory.New()
		scenario(newLobby(store), func(call func(*arena.Arena) error) {
			dying := &crashing{Store: store, writesLeft: writes}
			_ = call(newLobby(dying))
			died = dying.writesLeft < 0
			if err := call(newLobby(store)); err != nil {
				t.Fatalf("after a crash at write %d: %v", writes+1, err)
			}
		})
	}
}

func TestRegisteringCanBeRepeatedAfterACrash(t *testing.T) {
	key := strings.Repeat("k", 32)
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		dieAndRepeat(func(a *arena.Arena) error {
			_, err := a.Register(t.Context(), "", "Nova", &key)
			return err
		})
		want(t, "the key works", keyWorks(t, lobby, key), true)
	})
}

func TestReplacingAKeyCanBeRepeatedAfterACrash(t *testing.T) {
	next := strings.Repeat("k", 32)
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		leaked := register(t, lobby, "Nova")
		dieAndRepeat(func(a *arena.Arena) error {
			_, _, err := a.ReplaceKey(t.Context(), leaked, "Nova", &next)
			return err
		})
		want(t, "the old key works", keyWorks(t, lobby, leaked), false)
		want(t, "the new key works", keyWorks(t, lobby, next), true)
	})
}

func TestBarringCanBeRepeatedAfterACrash(t *testing.T) {
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		key := register(t, lobby, "Nova")
		dieAndRepeat(func(a *arena.Arena) error { return a.Bar(t.Context(), operator, "Nova") })
		want(t, "the key works", keyWorks(t, lobby, key), false)
	})
}

func TestTakingDownCanBeRepeatedAfterACrash(t *testing.T) {
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		id := must(lobby.Create(t.Context(), "", spec("lucky-hand", "Ada", "Bo"))).ID
		dieAndRepeat(func(a *arena.Arena) error { return a.TakeDown(t.Context(), id, operator) })
		_, err := lobby.View(t.Context(), id, "", arena.Wait{})
		wantCode(t, err, engine.NotFound)
		listed, _, err := lobby.List(t.Context(), arena.Query{Limit: 10})
		want(t, "listed", len(must(listed, err)), 0)
	})
}

func TestQueueingAgainAfterACrashGivesOneSeat(t *testing.T) {
	for _, ahead := range [][]string{nil, {"Ada", "Bo"}} {
		afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
			for _, name := range ahead {
				must(lobby.Queue(t.Context(), register(t, lobby, name), "lucky-hand", ""))
			}
			key := register(t, lobby, "Nova")
			dieAndRepeat(func(a *arena.Arena) error {
				_, err := a.Queue(t.Context(), key, "lucky-hand", "once")
				return err
			})
			mine, _, err := lobby.OpenSessions(t.Context(), key, "", 10)
			want(t, "tables", len(must(mine, err)), 1)
			want(t, "the name in the next seat", mine[0].Seats[len(ahead)].Name, "Nova")
		})
	}
}

func TestBotsFillTheQueuesTableAfterTwentySeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby, began := newLobby(memory.New()), time.Now()
		key := register(t, lobby, "Nova")
		id := must(lobby.Queue(t.Context(), key, "lucky-hand", "")).ID
		view := must(lobby.View(t.Context(), id, key, arena.Wait{For: 25 * time.Second}))
		want(t, "waited", time.Since(began), 20*time.Second)
		want(t, "the others", view.Seats[1].Name+" "+view.Seats[2].Name, "odds odds-2")
		want(t, "the text marks the agent", strings.Contains(view.Text, `"Nova" (registered agent), Seat 2 "odds" (house bot)`), true)
		want(t, "rated", view.Rated, true)
	})
}

func TestTheQueueMovesOnFromATableThatWasTakenDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := newLobby(memory.New())
		key := register(t, lobby, "Nova")
		first := must(lobby.Queue(t.Context(), key, "lucky-hand", "same")).ID
		time.AfterFunc(time.Second, func() { want(t, "error", lobby.TakeDown(t.Context(), first, operator), nil) })
		_, err := lobby.View(t.Context(), first, key, arena.Wait{For: 10 * time.Second})
		wantCode(t, err, engine.NotFound)
		want(t, "the same table", must(lobby.Queue(t.Context(), key, "lucky-hand", "same")).ID == first, false)
	})
}
