package arena

import (
	"context"
	"slices"
	"strconv"
)

// pagedRows is a list that only grows, stored in records of a bounded size.
type pagedRows[Row any] struct {
	*backend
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
func (p rowPage[Row]) store(ctx context.Context, b *backend, group string) error {
	return b.retry(ctx, func() error {
		stored, err := load[rowPage[struct{}]](ctx, b, pageKey(group, p.Index))
		if err != nil || stored.value.Through >= p.Through {
			return err
		}
		return record[rowPage[Row]]{key: stored.key, version: stored.version}.replace(ctx, b, p)
	})
}

func pageKey(group string, index int) Key { return Key{Group: group, Name: strconv.Itoa(index)} }

// load reads the pages, up to the first that is not full. Any later rows were added after
// that page was saved, so the entries since will give them again.
func (p *pagedRows[Row]) load(ctx context.Context, newest int) error {
	records, err := p.readGroup(ctx, p.group)
	if err != nil {
		return err
	}
	rows, through := make([]Row, len(records)*p.size, (len(records)+1)*p.size), make([]int, len(records))
	lengths := make([]int, len(records))
	for _, stored := range records {
		opened, err := decodeRecord[rowPage[Row]](ctx, p.backend, Key{Group: p.group}, stored)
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

// rowToUpdate returns a row for an entry to be added to, or nil if its page holds that entry already.
func (p *pagedRows[Row]) rowToUpdate(index, entry int) *Row {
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
		if err := (rowPage[Row]{index, newest, rows}).store(ctx, p.backend, p.group); err != nil {
			return err
		}
	}
	return nil
}
