package sqlite

import (
	"context"
	"database/sql"
	"iter"

	"github.com/parlor/parlor/engine/arena"
)

const registrySchema = `
CREATE TABLE records (
	kind    TEXT NOT NULL,
	name    TEXT NOT NULL,
	version INTEGER NOT NULL,
	value   BLOB NOT NULL,
	PRIMARY KEY (kind, name)
) STRICT;
`

// Get implements arena.Registry.
func (s *Store) Get(ctx context.Context, key arena.Key) (record arena.Record, err error) {
	err = s.read(ctx, func(c *conn) error {
		_, err := c.first(`SELECT value, version FROM records WHERE kind = ? AND name = ?`,
			[]any{key.Group, key.Name}, &record.Value, &record.Version)
		return err
	})
	return record, err
}

// Put implements arena.Registry.
func (s *Store) Put(ctx context.Context, key arena.Key, value []byte, version int) error {
	statement := `UPDATE records SET version = ?3 + 1, value = ?4 WHERE kind = ?1 AND name = ?2 AND version = ?3`
	if version == 0 {
		statement = `INSERT INTO records VALUES (?1, ?2, ?3 + 1, ?4) ON CONFLICT DO NOTHING`
	}
	return s.write(ctx, func(c *conn) error {
		changed, err := c.change(statement, key.Group, key.Name, version, value)
		if err == nil && changed == 0 {
			return arena.ErrConflict
		}
		return err
	})
}

// Group implements arena.Registry.
func (s *Store) Group(ctx context.Context, group string) (records []arena.Record, err error) {
	err = s.read(ctx, func(c *conn) error {
		return c.each(`SELECT value, version FROM records WHERE kind = ?`, []any{group}, func(row *sql.Rows) (bool, error) {
			var record arena.Record
			err := row.Scan(&record.Value, &record.Version)
			records = append(records, record)
			return true, err
		})
	})
	return records, err
}

const selectRecords = `SELECT name, value, version FROM records WHERE kind = ? AND name > ? ORDER BY name LIMIT 500`

// ScanGroup is Group for one too large to hold. It reads a page at a time, so that
// a slow caller holds no connection.
func (s *Store) ScanGroup(ctx context.Context, group string) iter.Seq2[arena.Record, error] {
	return func(yield func(arena.Record, error) bool) {
		for last := ""; ; {
			var page []arena.Record
			err := s.read(ctx, func(c *conn) error {
				return c.each(selectRecords, []any{group, last}, func(row *sql.Rows) (bool, error) {
					var record arena.Record
					err := row.Scan(&last, &record.Value, &record.Version)
					page = append(page, record)
					return true, err
				})
			})
			if err != nil {
				yield(arena.Record{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, record := range page {
				if !yield(record, nil) {
					return
				}
			}
		}
	}
}
