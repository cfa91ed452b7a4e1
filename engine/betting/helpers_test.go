package betting_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

type table struct {
	betting.Table
	t     *testing.T
	limit betting.Limit
}

// dealt opens a round with these stacks and no ante. Seat 1 is first to act.
func dealt(t *testing.T, limit betting.Limit, stacks ...int) *table {
	return anted(t, limit, 0, stacks...)
}

func anted(t *testing.T, limit betting.Limit, ante int, stacks ...int) *table {
	tb := &table{Table: betting.NewTable(len(stacks), 0, len(stacks)), t: t, limit: limit}
	for i, chips := range stacks {
		tb.Players[i].Chips = chips
	}
	tb.Ante(ante)
	tb.StartRound()
	return tb
}

// play makes a move, which must be on offer.
func (tb *table) play(seat int, name string, amount ...int) {
	tb.t.Helper()
	tb.wantActor(seat)
	action := engine.Action{Name: name}
	for _, total := range amount {
		action.Args = engine.Args{engine.Amount: total}
	}
	total := action.Args[engine.Amount]
	if !slices.ContainsFunc(tb.Choices(tb.limit), func(c engine.Choice) bool {
		return c.Name == name && c.Min <= total && total <= c.Max
	}) {
		tb.t.Fatalf("seat %d cannot %s %v", seat, name, amount)
	}
	tb.Play(tb.limit, action)
}

func (tb *table) wantActor(seat int) {
	tb.t.Helper()
	if tb.Actor != seat {
		tb.t.Fatalf("seat %d is to act, want %d", tb.Actor, seat)
	}
}

func (tb *table) wantRoundOver() {
	tb.t.Helper()
	tb.wantActor(0)
}

// wantChoices takes "raise 4-99" for a range, and "raise 4" for a fixed total.
func (tb *table) wantChoices(seat int, choices ...string) {
	tb.t.Helper()
	tb.wantActor(seat)
	var got []string
	for _, c := range tb.Choices(tb.limit) {
		switch {
		case c.Max != 0:
			c.Name += " " + strconv.Itoa(c.Min) + "-" + strconv.Itoa(c.Max)
		case c.Implied != nil:
			c.Name += " " + strconv.Itoa(c.Implied[engine.Amount])
		}
		got = append(got, c.Name)
	}
	want(tb.t, got, choices)
}

func (tb *table) wantWhyNot(action, why string) {
	tb.t.Helper()
	want(tb.t, tb.WhyNot(tb.limit, action), why)
}

func (tb *table) wantStacks(stacks ...int) {
	tb.t.Helper()
	want(tb.t, tb.Stacks(), stacks)
}

// showdown settles with each seat's strength.
func (tb *table) showdown(strengths ...int) []betting.Pot {
	return tb.Settle(func(seat int) int { return strengths[seat-1] })
}

func pot(amount int, winners ...int) betting.Pot {
	return betting.Pot{Amount: amount, Winners: winners}
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
