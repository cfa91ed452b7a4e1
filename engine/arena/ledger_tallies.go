package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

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

// tallyBook is all of a contest's tallies.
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
func (c contest) loadTallies(ctx context.Context, l ledger) (*tallyBook, error) {
	b := &tallyBook{
		players: pagedRows[rating.Tally]{arena: c.arena, group: "players/" + c.String(), size: playersPerPage, changed: map[int]bool{}},
		pairs:   pagedRows[rating.Pair]{arena: c.arena, group: "pairs/" + c.String(), size: pairsPerPage, changed: map[int]bool{}},
		numbers: map[rating.Player]int32{},
	}
	var err error
	if l.Saved > 0 {
		err = b.load(ctx, l.Entered.Entry)
	} else if l.Number > 0 {
		err = c.loadReleasedTallies(ctx, l.releasedEntry, b)
	}
	if err != nil {
		return nil, err
	}

	first := max(l.Saved, l.Number) + 1
	entries := make([]ledgerEntry, l.Entered.Entry+1-first)
	err = forEach(ctx, len(entries), func(i int) error {
		entry, err := load[ledgerEntry](ctx, c.arena, c.entryKey(first+i))
		entries[i] = entry.value
		return err
	})
	if err != nil {
		return nil, err
	}
	b.add(first, entries)
	b.isWorthSaving = len(entries) >= mostUnsaved || l.Saved < l.Number
	if count := uint32(len(b.players.rows)); slices.ContainsFunc(b.pairs.rows, func(p rating.Pair) bool { return uint32(p.A) >= count || uint32(p.B) >= count }) {
		return nil, c.arena.unreadable(ctx, b.players.group, fmt.Errorf("a page of the group %s is missing", b.players.group))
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

// numberOf gives a new player a row.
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
				} else if own := b.players.lacking(int(p.A), first+i); own != nil {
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
		if p := b.pairs.lacking(rows[players], more.entry); p != nil {
			p.Wins, p.Losses = p.Wins+more.Wins, p.Losses+more.Losses
		}
	}
}

// pagedRows is a list that only grows, stored in records of a bounded size.
type pagedRows[Row any] struct {
	arena *Arena
	group string
	size  int

	rows    []Row
	through []int // Of each page that was loaded.
	changed map[int]bool
}

// rowPage is some rows, as of a point that never goes back.
type rowPage[Row any] struct {
	Index   int   `json:"index"`
	Through int   `json:"through"`
	Rows    []Row `json:"rows"`
}

func (rowPage[Row]) format() int { return packedFormat }

// store replaces the page of this index in a group, unless that is as new.
func (p rowPage[Row]) store(ctx context.Context, a *Arena, group string) error {
	return a.retry(ctx, func() error {
		stored, err := load[rowPage[struct{}]](ctx, a, pageKey(group, p.Index))
		if err != nil || stored.value.Through >= p.Through {
			return err
		}
		return record[rowPage[Row]]{key: stored.key, version: stored.version}.replace(ctx, a, p)
	})
}

func pageKey(group string, index int) Key { return Key{Group: group, Name: strconv.Itoa(index)} }

// load stops after a page that is not full. Any later rows came after that page
// was saved, so the entries since will give them again.
func (p *pagedRows[Row]) load(ctx context.Context, newest int) error {
	records, err := p.arena.group(ctx, p.group)
	if err != nil {
		return err
	}
	rows, through := make([]Row, len(records)*p.size, (len(records)+1)*p.size), make([]int, len(records))
	lengths := make([]int, len(records))
	for _, stored := range records {
		opened, err := decodeRecord[rowPage[Row]](ctx, p.arena, Key{Group: p.group}, stored)
		switch page := opened.value; {
		case err != nil:
			return err
		case page.Through > newest:
			return errOvertaken
		case page.Index >= 0 && page.Index < len(records):
			through[page.Index], lengths[page.Index] = page.Through, copy(rows[page.Index*p.size:][:p.size], page.Rows)
		}
	}
	p.rows, p.through = rows, through
	if last := slices.IndexFunc(lengths, func(length int) bool { return length < p.size }); last >= 0 {
		p.rows, p.through = rows[:last*p.size+lengths[last]], through[:last+1]
	}
	return nil
}

func (p *pagedRows[Row]) append(row Row) (index int) {
	index, p.rows = len(p.rows), append(p.rows, row)
	p.changed[index/p.size] = true
	return index
}

// lacking returns a row for an entry to be added to, or nil if it has been.
func (p *pagedRows[Row]) lacking(index, entry int) *Row {
	page := index / p.size
	if page < len(p.through) && p.through[page] >= entry {
		return nil
	}
	p.changed[page] = true
	return &p.rows[index]
}

func (p *pagedRows[Row]) save(ctx context.Context, newest int) error {
	for index := range p.changed {
		rows := p.rows[index*p.size : min((index+1)*p.size, len(p.rows))]
		if err := (rowPage[Row]{index, newest, rows}).store(ctx, p.arena, p.group); err != nil {
			return err
		}
	}
	return nil
}
