package holdem

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
)

// setup is a game's first deal.
type setup struct {
	// holes has each seat's cards, as in "As Kd", or "" for any, and so gives the number of seats.
	holes []string
	board string

	// stacks, if given, replace the seats' chips before the first blinds.
	stacks  []int
	options map[string]int
}

// testTable is a game under test, which is played move by move.
type testTable struct {
	*state
	t     *testing.T
	table *engine.Table
}

func dealt(t *testing.T, s setup) *testTable {
	table := &engine.Table{Seats: len(s.holes), Seed: "parlor", Options: map[string]int{}, Fixed: map[string]int{}}
	for name, option := range New().Info().Options {
		table.Options[name] = option.Default
	}
	maps.Copy(table.Options, s.options)
	for i, c := range cardsNamed(t, s.board) {
		table.Fixed[boardLabel(1, i)] = int(c)
	}
	for seat, hole := range s.holes {
		for i, c := range cardsNamed(t, hole) {
			table.Fixed[holeLabel(1, seat+1, i)] = int(c)
		}
	}
	tb := &testTable{state: New().Start(table).(*state), t: t, table: table}
	if s.stacks != nil {
		for i, chips := range s.stacks {
			tb.Players[i].Chips = chips
		}
		tb.Hand, table.Announced = 0, nil
		tb.deal(table)
		tb.advance(table)
	}
	return tb
}

func cardsNamed(t testing.TB, names string) []card {
	cards := make([]card, len(strings.Fields(names)))
	for i, name := range strings.Fields(names) {
		if err := json.Unmarshal([]byte(strconv.Quote(name)), &cards[i]); err != nil {
			t.Fatal(err)
		}
	}
	return cards
}

// play makes a move that must be on offer.
func (tb *testTable) play(seat int, name string, amount ...int) {
	tb.t.Helper()
	action := engine.Action{Name: name}
	for _, total := range amount {
		action.Args = engine.Args{engine.Amount: total}
	}
	total := action.Args[engine.Amount]
	if !slices.ContainsFunc(tb.view(seat).LegalActions, func(c engine.Choice) bool {
		return c.Name == name && c.Min <= total && total <= c.Max
	}) {
		tb.t.Fatalf("seat %d cannot %s %v; %v are to act", seat, name, amount, tb.ToAct())
	}
	tb.Play(tb.table, seat, action)
}

// all has each of these seats make the same move, in this order.
func (tb *testTable) all(name string, seats ...int) {
	tb.t.Helper()
	for _, seat := range seats {
		tb.play(seat, name)
	}
}

func (tb *testTable) seenBy(seat int) *position { return tb.View(seat).(*position) }

func (tb *testTable) view(seat int) *engine.View {
	view := &engine.View{State: tb.View(seat), Options: tb.table.Options}
	if seat != engine.Spectator {
		view.You = &seat
	}
	if slices.Contains(tb.ToAct(), seat) {
		view.LegalActions = tb.Choices(seat)
	}
	return view
}

// wantSteps checks the facts of every step of a kind.
func (tb *testTable) wantSteps(kind string, facts ...string) {
	tb.t.Helper()
	var got []string
	for _, step := range tb.table.Announced {
		if step.Kind == kind {
			got = append(got, string(step.Facts))
		}
	}
	script.Want(tb.t, got, facts)
}
