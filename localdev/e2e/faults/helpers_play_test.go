//go:build linux

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/records"
)

// game is a session, and the words that its server has acknowledged: each
// move's note and each message's text, all different.
type game struct {
	*engine.Seating
	random *rand.Rand
	over   bool

	mu           sync.Mutex
	acknowledged []string
}

func twoSeats(turnSeconds int) engine.Spec {
	return engine.Spec{
		Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}},
		TurnSeconds: &turnSeconds, Options: map[string]int{"hands": 4, "chips": 100},
	}
}

func named(seats int) (specs []engine.SeatSpec) {
	for i := range seats {
		specs = append(specs, engine.SeatSpec{Name: fmt.Sprint("Guest ", i+1)})
	}
	return specs
}

// specs has short games. Werewolf's has simultaneous moves, and private lines that add no step.
var specs = []engine.Spec{
	twoSeats(3600),
	{Game: "werewolf", Seats: named(7), Options: map[string]int{"days": 2, "talk_rounds": 1}},
	{Game: "holdem", Seats: named(3), Options: map[string]int{"hands": 3}},
	{Game: "liars-dice", Seats: named(3), Options: map[string]int{"dice": 2}},
}

// createGame takes the specs in turn, by number.
func createGame(ctx context.Context, c *client.Client, number uint64) (*game, error) {
	spec := specs[number%uint64(len(specs))]
	spec.TurnSeconds, spec.Talk = new(3600), engine.TalkWhispers
	spec.Seed = new(fmt.Sprint(seed, "/", number))
	seating, err := c.Create(ctx, spec)
	return &game{Seating: seating, random: rand.New(rand.NewPCG(seed, number))}, err
}

func newGame(t *testing.T, c *client.Client) *game {
	g, err := createGame(t.Context(), c, 0)
	check(t, err)
	return g
}

func (g *game) seat(c *client.Client, seat int) *client.Table {
	return c.Table(g.ID, g.Tokens[seat-1].Token)
}

func (g *game) words() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.acknowledged)
}

func (g *game) acknowledge(words string, err error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err == nil {
		g.acknowledged = append(g.acknowledged, words)
	}
	return err
}

// next picks a move for the seat that is to act, unless the game is over.
func (g *game) next(ctx context.Context, c *client.Client) (seat int, move engine.Move, err error) {
	view, err := c.Table(g.ID, "").View(ctx)
	if err != nil {
		return 0, move, err
	}
	if g.over = view.Status.Ended(); g.over {
		return 0, move, nil
	}
	seat = view.ToAct[g.random.IntN(len(view.ToAct))]
	if view, err = g.seat(c, seat).View(ctx); err != nil {
		return 0, move, err
	}
	action := view.LegalActions[g.random.IntN(len(view.LegalActions))].Action
	return seat, engine.Move{Action: action, Turn: &view.Turn, Note: g.freshWords()}, nil
}

func (g *game) freshWords() string { return fmt.Sprintf("%x", g.random.Uint64()) }

func (g *game) act(ctx context.Context, c *client.Client, seat int, move engine.Move) error {
	_, err := g.seat(c, seat).Act(ctx, move)
	return g.acknowledge(move.Note, err)
}

// say sends a message, unless the game has silenced the seat, or the turn that a private line was for has passed.
func (g *game) say(ctx context.Context, c *client.Client, seat int, message engine.Message) error {
	_, err := g.seat(c, seat).Say(ctx, message)
	if code := client.CodeOf(err); code == engine.StaleTurn || code == engine.Invalid && strings.Contains(err.Error(), "cannot talk") {
		return nil
	}
	return g.acknowledge(message.Text, err)
}

// turn plays one move, sometimes after a message or a whisper.
func (g *game) turn(ctx context.Context, c *client.Client) error {
	seat, move, err := g.next(ctx, c)
	if err == nil && !g.over && g.random.IntN(2) == 0 {
		message := engine.Message{Text: g.freshWords()}
		if g.random.IntN(2) == 0 {
			message.To = seat%len(g.Tokens) + 1
		}
		err = g.say(ctx, c, seat, message)
	}
	if err != nil || g.over {
		return err
	}
	return g.act(ctx, c, seat, move)
}

// finish plays the game out, verifies its record, and returns the words in it.
func (g *game) finish(t *testing.T, c *client.Client) (words []string) {
	t.Helper()
	for g.over = false; !g.over; {
		check(t, g.turn(t.Context(), c))
	}
	record, err := c.Table(g.ID, "").Record(t.Context())
	check(t, err)
	check(t, records.Verify(games.All(), record))
	for _, step := range record.Steps {
		for _, line := range append(step.Asides, step) { // A private line was said before the step that holds it.
			if line.Kind == "move" || line.Kind == "message" {
				words = append(words, line.Note+line.Text)
			}
		}
	}
	return words
}

// wantWhole finishes games, whose records must hold what was acknowledged, once and in order, and no more.
func wantWhole(t *testing.T, c *client.Client, played ...*game) {
	t.Helper()
	for _, g := range played {
		if stored := g.finish(t, c); !slices.Equal(stored, g.words()) {
			t.Fatalf("%s holds\n%q\nbut the server acknowledged\n%q", g.ID, stored, g.words())
		}
	}
}

// load keeps several tables playing, each one game after another.
type load struct {
	t        *testing.T
	turns    atomic.Int64
	stopping atomic.Bool
	tables   errgroup.Group

	mu    sync.Mutex
	games []*game
}

func startLoad(t *testing.T, tables int, c *client.Client) *load {
	l := &load{t: t}
	t.Cleanup(func() { _ = l.tables.Wait() }) // The test's context has ended by then, and the tables with it.
	for table := range uint64(tables) {
		l.tables.Go(func() error {
			err := l.play(t.Context(), c, table<<32+table)
			if err != nil && t.Context().Err() == nil {
				t.Errorf("table %d: %v", table, err)
			}
			return err
		})
	}
	return l
}

func (l *load) play(ctx context.Context, c *client.Client, number uint64) error {
	for ; !l.stopping.Load(); number++ {
		g, err := createGame(ctx, c, number)
		if err != nil {
			return err
		}
		l.mu.Lock()
		l.games = append(l.games, g)
		l.mu.Unlock()
		for ; !g.over && !l.stopping.Load(); l.turns.Add(1) {
			if err := g.turn(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *load) await(turns int) {
	l.t.Helper()
	goal := l.turns.Load() + int64(turns)
	eventually(l.t, "play goes on", func() bool { return l.turns.Load() >= goal })
}

func (l *load) begun() []*game {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.games)
}

func (l *load) stop() []*game {
	l.stopping.Store(true)
	check(l.t, l.tables.Wait())
	return l.begun()
}
