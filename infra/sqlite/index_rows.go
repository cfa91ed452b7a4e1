package sqlite

import (
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// entry is a row of listings.
type entry struct {
	arena.Listing
	wake sql.NullInt64
}

func wakeAt(t time.Time) sql.NullInt64 { return sql.NullInt64{Int64: t.UnixMilli(), Valid: true} }

func scanTimeAndID(row *sql.Rows) (at time.Time, id string, err error) {
	var milliseconds int64
	err = row.Scan(&milliseconds, &id)
	return time.UnixMilli(milliseconds).UTC(), id, err
}

func getEntry(c *conn, id string) (entry, error) {
	var e entry
	var createdAt int64
	var agents []byte
	found, err := c.first(`SELECT game, status, created_at, seq, listed, wake, agents, summary FROM listings WHERE id = ?`,
		[]any{id}, &e.Game, &e.Status, &createdAt, &e.Seq, &e.Listed, &e.wake, &agents, &e.Summary)
	if err != nil {
		return entry{}, err
	}
	if !found {
		return entry{}, arena.ErrNotFound
	}
	e.ID, e.CreatedAt = id, time.UnixMilli(createdAt).UTC()
	err = json.Unmarshal(agents, &e.Agents)
	return e, err
}

func putEntry(c *conn, old arena.Listing, e entry) error {
	agents, err := json.Marshal(e.Agents)
	if err != nil {
		return err
	}
	if err := reshelve(c, old, e.Listing); err != nil {
		return err
	}
	return c.exec(`INSERT INTO listings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		ON CONFLICT (id) DO UPDATE SET status = ?3, seq = ?5, listed = ?6, wake = ?7, agents = ?8, summary = ?9`,
		e.ID, e.Game, e.Status, e.CreatedAt.UnixMilli(), e.Seq, e.Listed, e.wake, string(agents), e.Summary)
}

// reshelve moves a listing between shelves. The zero listing stands on none.
func reshelve(c *conn, from, to arena.Listing) error {
	if err := onShelvesOnlyOf(c, unshelve, from, to); err != nil {
		return err
	}
	return onShelvesOnlyOf(c, shelve, to, from)
}

// onShelvesOnlyOf runs a statement for each shelf that holds listing but not other.
func onShelvesOnlyOf(c *conn, statement string, listing, other arena.Listing) error {
	shared := shelf.Holding(other)
	for _, key := range shelf.Holding(listing) {
		if slices.Contains(shared, key) {
			continue
		}
		if err := c.exec(statement, key.Agent, key.Game, key.Status, key.Listed, listing.CreatedAt.UnixMilli(), listing.ID); err != nil {
			return err
		}
	}
	return nil
}
