package arena

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/engine/rating"
)

const (
	// maxBoardSize keeps a board well within MaxCommitBytes.
	maxBoardSize = 1500

	// barredGroup's records are each a list of names.
	barredGroup = "barred"
)

// board is the top of a leaderboard as it was last fitted, so that reading it is one read.
type board struct {
	Games     int              `json:"games"`
	Players   int              `json:"players"` // All that are rated, which may be more than the rows.
	Rows      rating.Standings `json:"ratings"`
	Directory directory        `json:"directory,omitzero"`

	// IsFitted is false if the rows are from format 1, or some have been taken out since.
	IsFitted bool `json:"fitted"`

	Format1Bars []string `json:"barred,omitempty"`
}

func (board) format() int { return packedFormat }

// shows reports whether the board is already fitted to so many games.
func (b board) shows(games int) bool { return b.Games > games || b.Games == games && b.IsFitted }

func (b *board) hide(agents map[rating.Player]bool, basis rating.Basis) {
	kept := b.Rows.Without(agents, basis)
	gone := len(b.Rows) - len(kept)
	b.IsFitted = b.IsFitted && gone == 0 && b.Directory.Pages == 0 // They may have rows further down.
	b.Players, b.Rows = max(b.Players, len(b.Rows))-gone, kept
}

func (c ladder) boardKey() Key { return Key{Group: "board", Name: c.String()} }

func (c ladder) basis() rating.Basis { return rankingOf(c.info).RankedBy }

func (c ladder) loadBoard(ctx context.Context) (record[board], error) {
	stored, err := load[board](ctx, c.backend, c.boardKey())
	if b := &stored.value; b.Players == 0 { // Format 1 kept barred agents' rows.
		b.hide(agentSet(b.Format1Bars), c.basis())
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

// ratingOf returns an agent's rating, or nil if it has none.
func (c ladder) ratingOf(ctx context.Context, agent string) (*rating.Rating, error) {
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
	page, err := load[rowPage[rating.Rating]](ctx, c.backend, pageKey(d.group(), d.pageOf(agent)))
	return find(page.value.Rows), err
}

// publish fits the ratings and stores them, unless the board is newer by then.
func (c ladder) publish(ctx context.Context, field rating.Field, games int) error {
	stored, barred, err := c.loadBoardAndBars(ctx)
	if err != nil {
		return err
	}
	all := field.Fit(rating.Player{Name: c.info.RegularBot(), Bot: true}, c.basis(), barred)
	next := board{Games: games, Players: len(all), Rows: all, IsFitted: true}
	if len(all) > maxBoardSize {
		next.Rows = all[:maxBoardSize].Without(nil, c.basis()) // The last row has none below it now.
		if next.Directory, err = c.storeDirectory(ctx, stored.value.Directory, all, games+len(barred)); err != nil {
			return err
		}
	}
	err = c.retry(ctx, func() error {
		if stored.value.shows(games) {
			return nil
		}
		conflict := stored.replace(ctx, c.backend, next)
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
func (c ladder) askForFit(ctx context.Context) error {
	batch, err := c.openBatch(ctx)
	if err != nil {
		return err
	}
	return c.openJob(ctx, batch)
}

// loadBoardAndBars returns the board and the barred agents. Barring writes the name and
// then the board, and this reads them in the other order. So if a name is missing here,
// replacing this board will conflict.
func (c ladder) loadBoardAndBars(ctx context.Context) (stored record[board], barred map[rating.Player]bool, err error) {
	if stored, err = c.loadBoard(ctx); err == nil {
		err = c.copyFormat1Bars(ctx, stored.value.Format1Bars)
	}
	if err != nil {
		return stored, nil, err
	}
	names, err := loadBarred(ctx, c.backend)
	return stored, agentSet(names), err
}

// loadBarred returns the barred agents' names, in any order.
func loadBarred(ctx context.Context, b *backend) ([]string, error) {
	lists, err := loadGroup[[]string](ctx, b, barredGroup)
	return slices.Concat(lists...), err
}

// hideFromBoards takes a barred agent off every board. Its results still count in the others' ratings.
func (s *ratingService) hideFromBoards(ctx context.Context, agent string) error {
	if err := putOnce(ctx, s.backend, Key{Group: barredGroup, Name: agent}, []string{agent}); err != nil {
		return err
	}
	for _, c := range s.ladders() {
		if err := s.retry(ctx, func() error { return c.hide(ctx, agent) }); err != nil {
			return err
		}
	}
	return nil
}

// hide writes the board even if the agent is not on it, since a fit may be about to put it there.
func (c ladder) hide(ctx context.Context, agent string) error {
	stored, err := c.loadBoard(ctx)
	if err == nil {
		err = c.copyFormat1Bars(ctx, stored.value.Format1Bars)
	}
	if err != nil {
		return err
	}
	b := stored.value
	b.hide(agentSet([]string{agent}), c.basis())
	b.Format1Bars = nil
	if err := stored.replace(ctx, c.backend, b); err != nil || b.IsFitted || b.Games == 0 {
		return err
	}
	return c.askForFit(ctx)
}
