package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine/rating"
)

// The tallies are the sum of the ledger's entries. So that a fit need not read
// them all, the sum is saved now and then, in pages. A row's place is fixed by when
// its players first appear in the entries. So any two jobs agree on what a page holds
// as of an entry, and pages that were saved at different times still fit together.

const (
	playersPerPage = 256
	pairsPerPage   = 4096

	// mostUnsaved is how many entries each fit reads again, before the pages are written.
	mostUnsaved = 32
)

var errOvertaken = errors.New("another job has come further")

// tallyBook is all of a ladder's tallies.
type tallyBook struct {
	players pagedRows[rating.Tally]
	pairs   pagedRows[rating.Pair]
	numbers map[rating.Player]int32

	isWorthSaving bool
}

func (b *tallyBook) field() rating.Field {
	return rating.Field{Players: b.players.rows, Pairs: b.pairs.rows}
}

// loadTallies returns the sum of all that has been entered.
func (c ladder) loadTallies(ctx context.Context, l ledger) (*tallyBook, error) {
	b := &tallyBook{
		players: pagedRows[rating.Tally]{backend: c.backend, group: "players/" + c.String(), size: playersPerPage, changed: map[int]bool{}},
		pairs:   pagedRows[rating.Pair]{backend: c.backend, group: "pairs/" + c.String(), size: pairsPerPage, changed: map[int]bool{}},
		numbers: map[rating.Player]int32{},
	}
	var err error
	if l.Saved > 0 {
		err = b.load(ctx, l.Entered.Entry)
	} else if l.Number > 0 {
		err = c.loadFormat1Tallies(ctx, l.format1Entry, b)
	}
	if err != nil {
		return nil, err
	}

	first := max(l.Saved, l.Number) + 1
	entries := make([]ledgerEntry, l.Entered.Entry+1-first)
	err = forEach(ctx, len(entries), func(i int) error {
		entry, err := load[ledgerEntry](ctx, c.backend, c.entryKey(first+i))
		entries[i] = entry.value
		return err
	})
	if err != nil {
		return nil, err
	}
	b.add(first, entries)
	b.isWorthSaving = len(entries) >= mostUnsaved || l.Saved < l.Number
	if count := uint32(len(b.players.rows)); slices.ContainsFunc(b.pairs.rows, func(p rating.Pair) bool { return uint32(p.A) >= count || uint32(p.B) >= count }) {
		return nil, c.unreadable(ctx, b.players.group, fmt.Errorf("a page of the group %s is missing", b.players.group))
	}
	return b, nil
}

func (b *tallyBook) load(ctx context.Context, newest int) error {
	if err := b.players.load(ctx, newest); err != nil {
		return err
	}
	for i, own := range b.players.rows {
		b.numbers[own.A] = int32(i)
	}
	return b.pairs.load(ctx, newest)
}

func (b *tallyBook) save(ctx context.Context, newest int) error {
	if err := b.players.save(ctx, newest); err != nil {
		return err
	}
	return b.pairs.save(ctx, newest)
}

// numberOf returns a player's row, which it adds if the player is new.
func (b *tallyBook) numberOf(player rating.Player) int32 {
	number, known := b.numbers[player]
	if !known {
		number = int32(b.players.append(rating.Tally{A: player, B: player}))
		b.numbers[player] = number
	}
	return number
}

// add counts entries, of which some pages may hold some already.
func (b *tallyBook) add(first int, entries []ledgerEntry) {
	type addition struct {
		rating.Pair
		entry int
	}
	var additions []addition
	rows := map[[2]int32]int{} // Of these pairs alone, since an index of them all would outweigh them.
	for i, entry := range entries {
		for _, game := range entry {
			for _, t := range rating.Tallies(game.Results) {
				if p := (rating.Pair{A: b.numberOf(t.A), B: b.numberOf(t.B), Wins: t.Wins, Losses: t.Losses}); p.A != p.B {
					additions, rows[[2]int32{p.A, p.B}] = append(additions, addition{p, first + i}), -1
				} else if own := b.players.rowToUpdate(int(p.A), first+i); own != nil {
					*own = own.Plus(t)
				}
			}
		}
	}
	for row, p := range b.pairs.rows {
		if _, wanted := rows[[2]int32{p.A, p.B}]; wanted {
			rows[[2]int32{p.A, p.B}] = row
		}
	}
	for _, more := range additions {
		players := [2]int32{more.A, more.B}
		if rows[players] < 0 {
			rows[players] = b.pairs.append(rating.Pair{A: more.A, B: more.B})
		}
		if p := b.pairs.rowToUpdate(rows[players], more.entry); p != nil {
			p.Wins, p.Losses = p.Wins+more.Wins, p.Losses+more.Losses
		}
	}
}
