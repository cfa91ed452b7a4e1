package arena

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/parlor/parlor/engine/rating"
)

const (
	// maxBoardSize keeps a board well within MaxCommitBytes.
	maxBoardSize = 1500

	// mostRatingsPerPage is a mean, which leaves room for a page that chance makes fuller.
	mostRatingsPerPage = 500

	// barredGroup's records are each a list of names.
	barredGroup = "barred"
)

// board is the top of a leaderboard as it was last fitted, so that reading it is one read.
type board struct {
	Games     int              `json:"games"`
	Players   int              `json:"players"` // With those beyond the rows.
	Rows      rating.Standings `json:"ratings"`
	Directory directory        `json:"directory,omitzero"`

	// IsFitted is false if the rows are from format 1, or some have been taken out since.
	IsFitted bool `json:"fitted"`

	ReleasedBars []string `json:"barred,omitempty"`
}

func (board) format() int { return packedFormat }

func (b board) shows(games int) bool { return b.Games > games || b.Games == games && b.IsFitted }

func (b *board) hide(agents map[rating.Player]bool, basis rating.Basis) {
	kept := b.Rows.Without(agents, basis)
	gone := len(b.Rows) - len(kept)
	b.IsFitted = b.IsFitted && gone == 0 && b.Directory.Pages == 0 // They may have rows further down.
	b.Players, b.Rows = max(b.Players, len(b.Rows))-gone, kept
}

// directory finds any player's rating, in a field that is too large for the board.
type directory struct {
	ID    string `json:"id"` // It is kept secret, so that nobody can choose names to overfill one page.
	Pages int    `json:"pages"`
}

func (d directory) group() string { return "directory/" + d.ID }

func (d directory) pageOf(name string) int {
	sum := sha256.Sum256([]byte(d.ID + name))
	return int(binary.BigEndian.Uint32(sum[:]) % uint32(d.Pages))
}

func (c contest) boardKey() Key { return Key{Group: "board", Name: c.String()} }

func (c contest) basis() rating.Basis { return rankingOf(c.info).RankedBy }

func (c contest) loadBoard(ctx context.Context) (record[board], error) {
	stored, err := load[board](ctx, c.arena, c.boardKey())
	if b := &stored.value; b.Players == 0 { // Format 1 kept barred agents' rows.
		b.hide(agentSet(b.ReleasedBars), c.basis())
	}
	return stored, err
}

func agentSet(names []string) map[rating.Player]bool {
	agents := map[rating.Player]bool{}
	for _, name := range names {
		agents[rating.Player{Name: name}] = true
	}
	return agents
}

// ratingOf returns nil for an agent that has none.
func (c contest) ratingOf(ctx context.Context, agent string) (*rating.Rating, error) {
	stored, err := c.loadBoard(ctx)
	if err != nil {
		return nil, err
	}
	find := func(ratings []rating.Rating) *rating.Rating {
		if i := slices.IndexFunc(ratings, func(r rating.Rating) bool { return r.Player == rating.Player{Name: agent} }); i >= 0 {
			return &ratings[i]
		}
		return nil
	}
	d := stored.value.Directory
	if own := find(stored.value.Rows.Ratings()); own != nil || d.Pages == 0 {
		return own, nil
	}
	page, err := load[rowPage[rating.Rating]](ctx, c.arena, pageKey(d.group(), d.pageOf(agent)))
	return find(page.value.Rows), err
}

// publish fits the ratings and stores them, unless the board is newer by then.
func (c contest) publish(ctx context.Context, field rating.Field, games int) error {
	stored, barred, err := c.loadBoardAndBars(ctx)
	if err != nil {
		return err
	}
	all := field.Fit(rating.Player{Name: houseBot(c.info), Bot: true}, c.basis(), barred)
	next := board{Games: games, Players: len(all), Rows: all, IsFitted: true}
	if len(all) > maxBoardSize {
		next.Rows = all[:maxBoardSize].Without(nil, c.basis()) // The last row has none below it now.
		if next.Directory, err = c.storeDirectory(ctx, stored.value.Directory, all, games+len(barred)); err != nil {
			return err
		}
	}
	err = c.arena.retry(ctx, func() error {
		if stored.value.shows(games) {
			return nil
		}
		conflict := stored.replace(ctx, c.arena, next)
		if !errors.Is(conflict, ErrConflict) {
			return conflict
		}
		if stored, barred, err = c.loadBoardAndBars(ctx); err != nil {
			return err
		}
		next.hide(barred, c.basis())
		return conflict
	})
	if err != nil || next.IsFitted {
		return err
	}
	return c.askForFit(ctx)
}

// askForFit opens a job, though the open batch may have no result for it.
func (c contest) askForFit(ctx context.Context) error {
	batch, err := c.openBatch(ctx)
	if err != nil {
		return err
	}
	return c.openJob(ctx, batch)
}

// loadBoardAndBars reads the board first. Whoever bars an agent writes it last,
// so replacing this board fails if any name is missing.
func (c contest) loadBoardAndBars(ctx context.Context) (stored record[board], barred map[rating.Player]bool, err error) {
	if stored, err = c.loadBoard(ctx); err == nil {
		err = c.arena.keepReleasedBars(ctx, stored.value.ReleasedBars)
	}
	if err != nil {
		return stored, nil, err
	}
	lists, err := loadGroup[[]string](ctx, c.arena, barredGroup)
	return stored, agentSet(slices.Concat(lists...)), err
}

// storeDirectory begins a new one, with room to spare, when the field has outgrown
// the last. Through must grow with whatever changes a rating.
func (c contest) storeDirectory(ctx context.Context, d directory, all rating.Standings, through int) (directory, error) {
	if len(all) > d.Pages*mostRatingsPerPage {
		d = directory{ID: newID(), Pages: 2 * len(all) / mostRatingsPerPage}
	}
	pages := make([][]*rating.Rating, d.Pages)
	for i := range all {
		page := d.pageOf(all[i].Name)
		pages[page] = append(pages[page], &all[i].Rating)
	}
	for index, rows := range pages {
		if err := (rowPage[*rating.Rating]{index, through, rows}).store(ctx, c.arena, d.group()); err != nil {
			return d, err
		}
	}
	return d, nil
}

// hideFromBoards leaves a barred agent's results in the others' ratings.
func (a *Arena) hideFromBoards(ctx context.Context, agent string) error {
	if err := putOnce(ctx, a, Key{Group: barredGroup, Name: agent}, []string{agent}); err != nil {
		return err
	}
	for _, c := range a.contests() {
		if err := a.retry(ctx, func() error { return c.hide(ctx, agent) }); err != nil {
			return err
		}
	}
	return nil
}

// hide writes the board even if the agent is not on it, since a fit may be about to put it there.
func (c contest) hide(ctx context.Context, agent string) error {
	stored, err := c.loadBoard(ctx)
	if err == nil {
		err = c.arena.keepReleasedBars(ctx, stored.value.ReleasedBars)
	}
	if err != nil {
		return err
	}
	b := stored.value
	b.hide(agentSet([]string{agent}), c.basis())
	b.ReleasedBars = nil
	if err := stored.replace(ctx, c.arena, b); err != nil || b.IsFitted || b.Games == 0 {
		return err
	}
	return c.askForFit(ctx)
}
