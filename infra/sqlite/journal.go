package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"

	"github.com/parlor/parlor/engine/arena"
)

// Commits are stored in the order of their arrival, so that a whole batch
// shares a page or two; an index by session would dirty a page for each. They
// are found by walking back along previous, from the session's newest commit or
// from a bookmark. The append's statements say OR FAIL because the writer undoes
// any failure itself, and SQLite then keeps no journal for the statement.
const journalSchema = `
CREATE TABLE sessions (
	key      INTEGER PRIMARY KEY,
	id       TEXT NOT NULL UNIQUE,
	seq      INTEGER NOT NULL,
	newest   INTEGER,
	snapshot BLOB
) STRICT;
CREATE TABLE commits (
	key       INTEGER PRIMARY KEY,
	previous  INTEGER,
	first_seq INTEGER NOT NULL,
	steps     BLOB NOT NULL
) STRICT;
CREATE TABLE bookmarks (
	session    INTEGER NOT NULL,
	last_seq   INTEGER NOT NULL,
	commit_key INTEGER NOT NULL,
	PRIMARY KEY (session, last_seq)
) STRICT, WITHOUT ROWID;
`

const (
	stepsPerBookmark = 64
	maxPageSteps     = 1024
	maxPageBytes     = 1 << 20
)

var errDamaged = errors.New("a session's stored steps are damaged")

// Append implements arena.Journal.
func (s *Store) Append(ctx context.Context, commit arena.Commit) error {
	id, first, last, steps := commit.SessionID, commit.FirstSeq, commit.LastSeq(), pack(commit.Steps)
	return s.write(ctx, func(c *conn) error {
		if first == 1 {
			if err := c.exec(`INSERT OR IGNORE INTO sessions (id, seq) VALUES (?, 0)`, id); err != nil {
				return err
			}
		}
		added, err := c.change(`INSERT OR FAIL INTO commits (previous, first_seq, steps)
			SELECT newest, seq + 1, ? FROM sessions WHERE id = ? AND seq = ?`, steps, id, first-1)
		if err != nil {
			return err
		}
		if added == 0 {
			return arena.ErrConflict
		}
		err = c.exec(`UPDATE OR FAIL sessions SET seq = ?, newest = last_insert_rowid(), snapshot = ? WHERE id = ?`,
			last, commit.Snapshot, id)
		if err != nil || (first-1)/stepsPerBookmark == last/stepsPerBookmark {
			return err
		}
		return c.exec(`INSERT OR FAIL INTO bookmarks SELECT key, seq, newest FROM sessions WHERE id = ?`, id)
	})
}

// Load implements arena.Journal.
func (s *Store) Load(ctx context.Context, sessionID string, have int) (snapshot []byte, err error) {
	err = s.read(ctx, func(c *conn) error {
		_, err := c.first(`SELECT snapshot FROM sessions WHERE id = ? AND seq > ?`, []any{sessionID, have}, &snapshot)
		return err
	})
	return snapshot, err
}

// selectCommits finds the commits of session ?1 that hold the ?3 steps after ?2.
const selectCommits = `
WITH RECURSIVE chain (key) AS (
	SELECT coalesce((
		SELECT commit_key FROM bookmarks
		WHERE session = sessions.key AND last_seq >= ?2 + ?3 ORDER BY last_seq LIMIT 1
	), newest) FROM sessions WHERE id = ?1 AND seq > ?2
	UNION ALL
	SELECT previous FROM chain JOIN commits USING (key) WHERE first_seq > ?2 + 1 AND previous < key
)
SELECT first_seq, steps FROM commits WHERE key IN chain ORDER BY key`

// Steps implements arena.Journal.
func (s *Store) Steps(ctx context.Context, sessionID string, after, limit int) ([][]byte, error) {
	after, limit = max(after, 0), min(max(limit, 0), maxPageSteps)
	var page [][]byte
	size := 0
	err := s.read(ctx, func(c *conn) error {
		return c.each(selectCommits, []any{sessionID, after, limit}, func(row *sql.Rows) (bool, error) {
			var first int
			var packed []byte
			if err := row.Scan(&first, &packed); err != nil {
				return false, err
			}
			steps, ok := unpack(packed)
			skip := after + len(page) + 1 - first
			if !ok || skip < 0 || skip > len(steps) {
				return false, errDamaged
			}
			page, size = append(page, steps[skip:]...), size+len(packed)
			return len(page) < limit && size < maxPageBytes, nil
		})
	})
	if err != nil {
		return nil, err
	}
	return page[:min(limit, len(page))], nil
}

// pack joins steps, each after its length.
func pack(steps [][]byte) []byte {
	size := 0
	for _, step := range steps {
		size += binary.MaxVarintLen32 + len(step)
	}
	packed := make([]byte, 0, size)
	for _, step := range steps {
		packed = append(binary.AppendUvarint(packed, uint64(len(step))), step...)
	}
	return packed
}

func unpack(packed []byte) (steps [][]byte, ok bool) {
	for len(packed) > 0 {
		size, start := binary.Uvarint(packed)
		if start <= 0 || size > uint64(len(packed)-start) {
			return nil, false
		}
		end := start + int(size)
		steps, packed = append(steps, packed[start:end:end]), packed[end:]
	}
	return steps, true
}
