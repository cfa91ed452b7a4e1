// Package script lets tests play a dice game move by move, so that each reads
// like the rule that it holds.
package script

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Setup is a game's first deal.
type Setup struct {
	// Dice has each seat's dice in the first hand, and so gives the number of seats.
	Dice []dice.Hand

	// Stacks, if given, replace the seats' chips after the first ante.
	Stacks []int

	Options map[string]int
	Fixed   map[string]int
}

// Table is a game under test.
type Table struct {
	t     *testing.T
	game  engine.Game
	table *engine.Table
	state *dicepoker.State
}

// Deal starts a game.
func Deal(t *testing.T, game engine.Game, setup Setup) *Table {
	table := &engine.Table{Seats: len(setup.Dice), Seed: "script", Options: map[string]int{}, Fixed: map[string]int{}}
	for name, option := range game.Info().Options {
		table.Options[name] = option.Default
	}
	maps.Copy(table.Options, setup.Options)
	maps.Copy(table.Fixed, setup.Fixed)
	for i, hand := range setup.Dice {
		for d, value := range hand {
			table.Fixed[poker.Label("h", 1, i+1, "/d"+strconv.Itoa(d+1))] = value
		}
	}
	state := game.Start(table).(*dicepoker.State)
	for i, chips := range setup.Stacks {
		state.Players[i].Chips = chips
	}
	return &Table{t: t, game: game, table: table, state: state}
}

// Play makes a move that must be on offer. The argument is its die or amount.
func (tb *Table) Play(seat int, name string, argument ...int) {
	tb.t.Helper()
	for _, choice := range tb.choices(seat) {
		action, fits := choice.Action, choice.Name == name
		for _, n := range argument {
			if choice.Max != 0 {
				action.Args = engine.Args{engine.Amount: n}
			}
			fits = fits && (choice.Args[dicepoker.Die] == n || choice.Min <= n && n <= choice.Max)
		}
		if fits {
			tb.state.Play(tb.table, seat, action)
			return
		}
	}
	tb.t.Fatalf("seat %d cannot %s %v", seat, name, argument)
}

// All has each of these seats make the same move, in this order.
func (tb *Table) All(name string, seats ...int) {
	tb.t.Helper()
	for _, seat := range seats {
		tb.Play(seat, name)
	}
}

// View returns what a seat may see.
func (tb *Table) View(seat int) *dicepoker.View { return tb.state.View(seat).(*dicepoker.View) }

// Default returns the move of a seat that misses its deadline.
func (tb *Table) Default(seat int) engine.Action { return tb.state.Default(seat) }

// Text returns a seat's view in words.
func (tb *Table) Text(seat int) string { return tb.game.Describe(tb.engineView(seat)) }

// Odds returns the move that the odds bot would make in a seat.
func (tb *Table) Odds(seat int) engine.Action {
	return tb.game.Info().Bots["odds"](tb.engineView(seat), nil)
}

// WhyNot says why a seat cannot make a move.
func (tb *Table) WhyNot(seat int, action string) string { return tb.state.WhyNot(seat, action) }

// WantToAct checks who must move. No seats means that the game is over.
func (tb *Table) WantToAct(seats ...int) {
	tb.t.Helper()
	Want(tb.t, tb.state.ToAct(), append([]int{}, seats...))
}

// WantStep checks the facts of the latest step of a kind. "" means no such step.
func (tb *Table) WantStep(kind, facts string) {
	tb.t.Helper()
	got := ""
	for _, step := range tb.table.Announced {
		if step.Kind == kind {
			got = string(step.Facts)
		}
	}
	Want(tb.t, got, facts)
}

func (tb *Table) choices(seat int) []engine.Choice {
	if !slices.Contains(tb.state.ToAct(), seat) {
		return nil
	}
	return tb.state.Choices(seat)
}

func (tb *Table) engineView(seat int) *engine.View {
	view := &engine.View{State: tb.View(seat), Options: tb.table.Options, LegalActions: tb.choices(seat)}
	if seat != engine.Spectator {
		view.You = &seat
	}
	return view
}

// Want reports how a value differs from the right one.
func Want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// WantJSON checks how a value encodes.
func WantJSON(t *testing.T, value any, want string) {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	Want(t, string(data), want)
}
