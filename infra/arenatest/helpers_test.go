package arenatest

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var quiet = slog.New(slog.DiscardHandler)

func newArena(store arena.Store, alarms arena.Alarms) *arena.Arena {
	return arena.New(arena.Config{Store: store, Games: games.All(), Alarms: alarms, Log: quiet})
}

// table is one session, on an arena of its own over the memory store.
type table struct {
	*testing.T
	store  arena.Store
	arena  *arena.Arena
	id     string
	tokens map[int]string
}

func spec(game string, names ...string) engine.Spec {
	spec := engine.Spec{Game: game}
	for _, name := range names {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: name})
	}
	return spec
}

func open(t *testing.T, spec engine.Spec) *table { return openOn(t, memory.New(), nil, spec) }

func openOn(t *testing.T, store arena.Store, alarms arena.Alarms, spec engine.Spec) *table {
	tb := &table{T: t, store: store, arena: newArena(store, alarms), tokens: map[int]string{}}
	seating := must(tb.arena.Create(t.Context(), "", spec))
	tb.id = seating.ID
	for _, token := range seating.Tokens {
		tb.tokens[token.Seat] = token.Token
	}
	return tb
}

// elsewhere returns the same table as another process would hold it.
func (tb *table) elsewhere() *table {
	other := *tb
	other.arena = newArena(tb.store, nil)
	return &other
}

func (tb *table) view(seat int) *engine.View { return tb.wait(seat, 0) }

func (tb *table) wait(seat int, most time.Duration) *engine.View {
	return must(tb.arena.View(tb.Context(), tb.id, tb.tokens[seat], arena.Wait{For: most}))
}

func (tb *table) act(seat int, move engine.Move) (*engine.View, error) {
	return tb.arena.Act(tb.Context(), tb.id, tb.tokens[seat], move, arena.Wait{})
}

func (tb *table) say(seat int, text string) error {
	_, err := tb.arena.Say(tb.Context(), tb.id, tb.tokens[seat], engine.Message{Text: text}, "")
	return err
}

func (tb *table) steps(kind string) []engine.Step {
	steps, _, err := tb.arena.Steps(tb.Context(), tb.id, "", arena.Page{Kind: kind, Limit: 100_000})
	return must(steps, err)
}

// stored returns the session without letting a request enforce its deadline.
func (tb *table) stored() *engine.Session {
	return must(engine.DecodeSession(games.All(), must(tb.store.Load(tb.Context(), tb.id, 0))))
}

func wakeUps(t *testing.T, store arena.Store) (alarms []arena.Alarm) {
	for alarm, err := range store.Due(t.Context(), time.Now().AddDate(1, 0, 0)) {
		alarms = append(alarms, must(alarm, err))
	}
	return alarms
}

func move(name string) engine.Move { return engine.Move{Action: engine.Action{Name: name}} }

func moveAt(turn int, name string) engine.Move {
	return engine.Move{Action: engine.Action{Name: name}, Turn: &turn}
}

func wantCode(t *testing.T, err error, code engine.Code) {
	t.Helper()
	if refusal, ok := errors.AsType[*engine.Error](err); !ok || refusal.Code != code {
		t.Fatalf("got %v, want a refusal with the code %s", err, code)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// alarmBook notes the alarms that are set, for a test to deliver as it likes.
type alarmBook struct {
	mu  sync.Mutex
	set []arena.Alarm
}

func (b *alarmBook) Set(_ context.Context, alarm arena.Alarm) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.set = append(b.set, alarm)
	return nil
}

// faulty is a real store whose writes can be made to fail.
type faulty struct {
	arena.Store
	appendsLeft int // Negative for no limit.
	indexDown   bool
}

var errDown = errors.New("the disk is gone")

func (f *faulty) Append(ctx context.Context, commit arena.Commit) error {
	if f.appendsLeft == 0 {
		return errDown
	}
	f.appendsLeft--
	return f.Store.Append(ctx, commit)
}

func (f *faulty) Retire(ctx context.Context, listing arena.Listing) error {
	if f.indexDown {
		return errDown
	}
	return f.Store.Retire(ctx, listing)
}
