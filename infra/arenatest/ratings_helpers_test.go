package arenatest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/infra/standin"
)

func onEachStore(t *testing.T, test func(*testing.T, arena.Store)) {
	t.Run("memory", func(t *testing.T) { test(t, memory.New()) })
	t.Run("sqlite", func(t *testing.T) {
		store := must(sqlite.Open(filepath.Join(t.TempDir(), "parlor.db")))
		defer store.Close()
		test(t, store)
	})
	t.Run("dynamodb", func(t *testing.T) {
		store := dynamodb.New(standin.Config(standin.DynamoDB(t)), "parlor")
		want(t, "error", store.CreateTable(t.Context()), nil)
		test(t, store)
	})
}

// observed is a real store that counts its registry's calls, such as "put board".
type observed struct {
	arena.Store
	mu         sync.Mutex
	calls      map[string]int
	hooks      map[string]func()
	mostBytes  int
	writesLeft int // If it is not negative, the process dies after so many.
	died       bool
}

func observe(store arena.Store) *observed {
	return &observed{Store: store, calls: map[string]int{}, hooks: map[string]func(){}, writesLeft: -1}
}

func (o *observed) count(calls ...string) (sum int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for call, count := range o.calls {
		if slices.ContainsFunc(calls, func(prefix string) bool { return strings.HasPrefix(call, prefix) }) {
			sum += count
		}
	}
	return sum
}

// before has the next such call wait for a hook.
func (o *observed) before(call string, hook func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.hooks[call] = hook
}

func (o *observed) note(verb, group string, bytes int) {
	kind, _, _ := strings.Cut(group, "/")
	call := verb + " " + kind
	o.mu.Lock()
	hook := o.hooks[call]
	delete(o.hooks, call)
	o.calls[call]++
	o.mostBytes = max(o.mostBytes, bytes)
	o.mu.Unlock()
	if hook != nil {
		hook()
	}
}

func (o *observed) write(call func() error) error {
	o.mu.Lock()
	o.died, o.writesLeft = o.died || o.writesLeft == 0, o.writesLeft-1
	died := o.died
	o.mu.Unlock()
	if died {
		return errDown
	}
	return call()
}

func (o *observed) Get(ctx context.Context, key arena.Key) (arena.Record, error) {
	o.note("get", key.Group, 0)
	return o.Store.Get(ctx, key)
}

func (o *observed) Group(ctx context.Context, group string) ([]arena.Record, error) {
	o.note("group", group, 0)
	return o.Store.Group(ctx, group)
}

func (o *observed) Put(ctx context.Context, key arena.Key, value []byte, version int) error {
	o.note("put", key.Group, len(value))
	return o.write(func() error { return o.Store.Put(ctx, key, value, version) })
}

func (o *observed) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	return o.write(func() error { return o.Store.Open(ctx, listing, wake) })
}

func (o *observed) Retire(ctx context.Context, listing arena.Listing) error {
	return o.write(func() error { return o.Store.Retire(ctx, listing) })
}

func (o *observed) Forget(ctx context.Context, id string) error {
	return o.write(func() error { return o.Store.Forget(ctx, id) })
}

// club is processes that share a store, and a clock that moves only when it is told to.
type club struct {
	t       *testing.T
	store   *observed
	lobby   *arena.Arena
	began   time.Time
	elapsed atomic.Int64
	leap    time.Duration // How far the clock moves each time that it is read.
}

func newClub(t *testing.T, store arena.Store) *club {
	c := &club{t: t, store: observe(store), began: time.Now()}
	c.lobby = c.process(c.store)
	return c
}

func (c *club) process(store arena.Store) *arena.Arena {
	return arena.New(arena.Config{
		Store: store, Games: games.All(), Access: must(arena.ParseAccess("open", operator)), Log: quiet,
		Now: func() time.Time { return c.began.Add(time.Duration(c.elapsed.Add(int64(c.leap)))) },
	})
}

// deliver gives each alarm to several new processes, all at once.
func (c *club) deliver(times int, alarms []arena.Alarm) {
	var processes sync.WaitGroup
	for _, alarm := range slices.Repeat(alarms, times) {
		processes.Go(func() {
			if err := c.process(c.store).Wake(c.t.Context(), alarm); err != nil {
				c.t.Error(err)
			}
		})
	}
	processes.Wait()
}

// rest sweeps, every five minutes, until no wake-up is left.
func (c *club) rest() {
	c.t.Helper()
	for range 20 {
		if c.elapsed.Add(int64(5 * time.Minute)); must(c.lobby.Sweep(c.t.Context(), 0)) == 0 {
			return
		}
	}
	c.t.Fatal("the sweep goes on finding wake-ups")
}

func (c *club) rateOneMore(keys []string) {
	playRated(c.t, c.lobby, keys)
	c.rest()
}

// afterEveryRatingCrash runs a scenario once for each write at which a sweep could die.
func afterEveryRatingCrash(t *testing.T, scenario func(c *club, crash func())) {
	for writes, died := 0, true; died; writes++ {
		c := newClub(t, memory.New())
		scenario(c, func() {
			dying := observe(c.store)
			dying.writesLeft = writes
			_, _ = c.process(dying).Sweep(t.Context(), -time.Hour)
			died = dying.died
		})
	}
}

var odds = rating.Player{Name: "odds", Bot: true}

// tallySums counts games with no store.
type tallySums map[[2]rating.Player]rating.Tally

func (s tallySums) add(tallies ...rating.Tally) {
	for _, t := range tallies {
		s[[2]rating.Player{t.A, t.B}] = s[[2]rating.Player{t.A, t.B}].Plus(t)
	}
}

func (s tallySums) ratings() []rating.Rating { return rating.Fit(slices.Collect(maps.Values(s)), odds) }

// trioResults are those of playRated.
var trioResults = []rating.Result{
	{Player: rating.Player{Name: "Ada"}, Score: 30}, {Player: rating.Player{Name: "Bo"}, Score: 15}, {Player: rating.Player{Name: "Cy"}, Score: 15},
}

// fieldName is as long as a name can be, and nearly as hard to compress.
func fieldName(i int) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	rng, name := rand.New(rand.NewPCG(uint64(i), 0)), []byte("agent")
	for len(name) < 40 {
		name = append(name, letters[rng.IntN(len(letters))])
	}
	return string(name)
}

// releasedTallies have no margins.
func releasedTallies(results []rating.Result) []rating.Tally {
	tallies := rating.Tallies(results)
	for i := range tallies {
		tallies[i].Margins, tallies[i].HouseMargins = rating.Moments{}, rating.Moments{}
	}
	return tallies
}

// putReleased stores a record of Lucky Hand's in format 1.
func putReleased(store arena.Store, group, name string, value any) error {
	key := arena.Key{Group: group, Name: name}
	held, err := store.Get(context.Background(), key)
	if err != nil {
		return err
	}
	return store.Put(context.Background(), key, fmt.Appendf(nil, `{"v":1,"value":%s}`, must(json.Marshal(value))), held.Version)
}

func putReleasedTally(store arena.Store, t rating.Tally, entry int) error {
	return putReleased(store, "tally/lucky-hand/1", fmt.Sprintf("%s/%t/%s/%t", t.A.Name, t.A.Bot, t.B.Name, t.B.Bot), struct {
		rating.Tally
		Entry int `json:"entry"`
	}{t, entry})
}

func putReleasedLedger(store arena.Store, number int, session string, results []rating.Result) error {
	return putReleased(store, "ledger", "lucky-hand/1", map[string]any{"number": number, "session": session, "results": results})
}

// seedField stores the tallies of some games in format 1. The anchor sits in one of three.
func seedField(t *testing.T, store *observed, agents, count int) tallySums {
	rng, sums := rand.New(rand.NewPCG(1, 2)), tallySums{}
	players := make([]rating.Player, agents)
	for i := range players {
		players[i].Name = fieldName(i)
	}
	var results []rating.Result
	for game := range count {
		first, step := game%agents, 1+rng.IntN(agents/2-1)
		results = nil
		for _, i := range []int{first, (first + step) % agents, (first + step + 1 + rng.IntN(agents/2-1)) % agents} {
			results = append(results, rating.Result{Player: players[i], Score: int(10 * (2*float64(i)/float64(agents) - math.Log(rng.ExpFloat64())))})
		}
		if game%3 == 0 {
			results[2].Player = odds
		}
		sums.add(releasedTallies(results)...)
	}
	var writers errgroup.Group
	writers.SetLimit(64)
	for _, tally := range sums {
		writers.Go(func() error { return putReleasedTally(store.Store, tally, count) })
	}
	writers.Go(func() error { return putReleasedLedger(store.Store, count, "lastreleased", results) })
	want(t, "error", writers.Wait(), nil)
	return sums
}
