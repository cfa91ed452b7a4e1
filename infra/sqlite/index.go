package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"math"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// Times are Unix milliseconds. Only open sessions have a wake-up.
const indexSchema = `
CREATE TABLE listings (
	id         TEXT NOT NULL UNIQUE,
	game       TEXT NOT NULL,
	status     TEXT NOT NULL,
	created_at INTEGER NOT NULL,
	seq        INTEGER NOT NULL,
	listed     INTEGER NOT NULL,
	wake       INTEGER,
	agents     TEXT NOT NULL,
	summary    BLOB
) STRICT;
CREATE INDEX wakes ON listings (wake, id) WHERE wake IS NOT NULL;
CREATE TABLE shelves (
	agent      TEXT NOT NULL,
	game       TEXT NOT NULL,
	status     TEXT NOT NULL,
	listed     INTEGER NOT NULL,
	created_at INTEGER NOT NULL,
	id         TEXT NOT NULL,
	PRIMARY KEY (agent, game, status, listed, created_at, id)
) STRICT, WITHOUT ROWID;
`

const (
	onShelf     = `agent = ? AND game = ? AND status = ? AND listed = ?`
	shelve      = `INSERT INTO shelves VALUES (?, ?, ?, ?, ?, ?)`
	unshelve    = `DELETE FROM shelves WHERE ` + onShelf + ` AND created_at = ? AND id = ?`
	selectShelf = `SELECT created_at, id FROM shelves WHERE ` + onShelf + ` AND (created_at, id) < (?, ?)
		ORDER BY created_at DESC, id DESC`
	selectDue = `SELECT wake, id FROM listings WHERE wake <= ?`
)

// Open implements arena.Index.
func (s *Store) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	return s.write(ctx, func(c *conn) error {
		if _, err := getEntry(c, listing.ID); !errors.Is(err, arena.ErrNotFound) {
			return err
		}
		return putEntry(c, arena.Listing{}, entry{listing, wakeAt(wake)})
	})
}

// Update implements arena.Index.
func (s *Store) Update(ctx context.Context, listing arena.Listing) error {
	return s.replace(ctx, listing, func(wake sql.NullInt64) (sql.NullInt64, bool) { return wake, true })
}

// Rearm implements arena.Index.
func (s *Store) Rearm(ctx context.Context, listing arena.Listing, from, to time.Time) error {
	return s.replace(ctx, listing, func(wake sql.NullInt64) (sql.NullInt64, bool) { return wakeAt(to), wake == wakeAt(from) })
}

// Retire implements arena.Index.
func (s *Store) Retire(ctx context.Context, listing arena.Listing) error {
	return s.replace(ctx, listing, func(sql.NullInt64) (sql.NullInt64, bool) { return sql.NullInt64{}, true })
}

// replace stores a listing with the wake-up that next makes of its present one,
// unless next refuses.
func (s *Store) replace(ctx context.Context, listing arena.Listing, next func(sql.NullInt64) (sql.NullInt64, bool)) error {
	return s.write(ctx, func(c *conn) error {
		old, err := getEntry(c, listing.ID)
		if !isAnswer(err) {
			return err
		}
		wake, ok := next(old.wake)
		if err != nil || !ok || old.Seq > listing.Seq {
			return arena.ErrConflict
		}
		return putEntry(c, old.Listing, entry{listing, wake})
	})
}

// Forget implements arena.Index.
func (s *Store) Forget(ctx context.Context, sessionID string) error {
	return s.write(ctx, func(c *conn) error {
		old, err := getEntry(c, sessionID)
		if !isAnswer(err) {
			return err
		}
		if err := reshelve(c, old.Listing, arena.Listing{}); err != nil {
			return err
		}
		return c.exec(`DELETE FROM listings WHERE id = ?`, sessionID)
	})
}

// Listing implements arena.Index.
func (s *Store) Listing(ctx context.Context, sessionID string) (arena.Listing, error) {
	var found entry
	err := s.read(ctx, func(c *conn) (err error) {
		found, err = getEntry(c, sessionID)
		return err
	})
	return found.Listing, err
}

// List implements arena.Index.
func (s *Store) List(ctx context.Context, filter arena.Filter) (page []arena.Listing, err error) {
	err = s.read(ctx, func(c *conn) error {
		// In one transaction, a listing that changes shelves is seen on just one.
		return c.transact("BEGIN", func() error {
			positions, err := readShelves(c, filter)
			if err != nil {
				return err
			}
			for _, position := range shelf.Newest(positions, filter.Limit) {
				found, err := getEntry(c, position.ID)
				if err != nil {
					return err
				}
				page = append(page, found.Listing)
			}
			return nil
		})
	})
	return page, err
}

// readShelves returns a page's worth from each shelf that a filter matches.
func readShelves(c *conn, filter arena.Filter) (positions []arena.Position, err error) {
	before := int64(math.MaxInt64)
	if !filter.Before.CreatedAt.IsZero() {
		before = filter.Before.CreatedAt.UnixMilli()
	}
	for _, key := range shelf.Matching(filter) {
		start := len(positions)
		args := []any{key.Agent, key.Game, key.Status, key.Listed, before, filter.Before.ID}
		err := c.each(selectShelf, args, func(row *sql.Rows) (bool, error) {
			createdAt, id, err := scanTimeAndID(row)
			positions = append(positions, arena.Position{CreatedAt: createdAt, ID: id})
			return len(positions)-start < filter.Limit, err
		})
		if err != nil {
			return nil, err
		}
	}
	return positions, nil
}

// Due implements arena.Index. It reads all before it yields any, so that a slow
// caller holds no connection and does not keep the log from being emptied.
func (s *Store) Due(ctx context.Context, until time.Time) iter.Seq2[arena.Alarm, error] {
	return func(yield func(arena.Alarm, error) bool) {
		var due []arena.Alarm
		err := s.read(ctx, func(c *conn) error {
			return c.each(selectDue, []any{until.UnixMilli()}, func(row *sql.Rows) (bool, error) {
				wake, id, err := scanTimeAndID(row)
				due = append(due, arena.Alarm{SessionID: id, At: wake})
				return true, err
			})
		})
		if err != nil {
			yield(arena.Alarm{}, err)
			return
		}
		for _, alarm := range due {
			if !yield(alarm, nil) {
				return
			}
		}
	}
}
