package arena

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine/rating"
)

// Format 1 kept a record for each tally, and in the ledger only the newest game,
// which a crash may have left half added. Those records are never changed again.
// Their sum is where the entries begin, and is read until the pages first hold it.

// format1Entry is the last game that was counted in format 1, if any was.
type format1Entry struct {
	Number int `json:"number,omitempty"` // How many games it made.
	gameResult
}

type format1Tally struct {
	rating.Tally
	Entry int `json:"entry"` // The newest that was added.
}

// upgradeFormat1 prepares a ledger for its first write in the new format, which
// older code refuses to read, and so adds no more.
func (c ladder) upgradeFormat1(ctx context.Context, l *ledger) error {
	if l.Entered.Entry >= l.Number {
		return nil
	}
	l.Entered = progress{Entry: l.Number, Games: l.Number}
	return putOnce(ctx, c.backend, ratedKey(l.SessionID), l.Number)
}

// loadFormat1Tallies gives the same rows in the same order, however much of the last game was added.
func (c ladder) loadFormat1Tallies(ctx context.Context, last format1Entry, b *tallyBook) error {
	put := func(t rating.Tally) {
		if first, second := b.numberOf(t.A), b.numberOf(t.B); first == second {
			b.players.rows[first] = t
		} else {
			b.pairs.append(rating.Pair{A: first, B: second, Wins: t.Wins, Losses: t.Losses})
		}
	}
	latest := rating.Tallies(last.Results)
	for i := range latest {
		latest[i].Margins, latest[i].HouseMargins = rating.Moments{}, rating.Moments{}
	}
	err := scanGroup(ctx, c.backend, "tally/"+c.String(), func(t format1Tally) {
		switch j := slices.IndexFunc(latest, func(more rating.Tally) bool { return more.A == t.A && more.B == t.B }); {
		case j < 0:
			put(t.Tally)
		case t.Entry < last.Number:
			latest[j] = t.Plus(latest[j])
		default:
			latest[j] = t.Tally
		}
	})
	for _, t := range latest {
		put(t)
	}
	b.sortRows()
	return err
}

// sortRows renumbers the players by name, since the store gave them in any order.
func (b *tallyBook) sortRows() {
	slices.SortFunc(b.players.rows, func(x, y rating.Tally) int { return rating.ComparePlayers(x.A, y.A) })
	renumbered := make([]int32, len(b.players.rows))
	for number, own := range b.players.rows {
		renumbered[b.numbers[own.A]], b.numbers[own.A] = int32(number), int32(number)
	}
	for i := range b.pairs.rows {
		p := &b.pairs.rows[i]
		p.A, p.B = renumbered[p.A], renumbered[p.B]
	}
	slices.SortFunc(b.pairs.rows, func(x, y rating.Pair) int { return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B)) })
}

// copyFormat1Bars copies the names that a board of format 1 lists, before it is replaced.
func (b *backend) copyFormat1Bars(ctx context.Context, names []string) error {
	for some := range slices.Chunk(names, 1000) {
		if err := putOnce(ctx, b, Key{Group: barredGroup, Name: "~" + hash(strings.Join(some, " "))}, some); err != nil {
			return err
		}
	}
	return nil
}
