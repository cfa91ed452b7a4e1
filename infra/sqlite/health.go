package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	codes "modernc.org/sqlite/lib"
)

// faultMemory is how long a failed disk counts against the store's health. A
// nearly full one may have room for the check's one page, and none for a move.
const faultMemory = 3 * time.Second

// health remembers the faults that a check could not find by itself.
type health struct {
	file os.FileInfo // The file that was opened.

	mu        sync.Mutex
	damage    error // It lasts, since a file does not heal.
	diskFault error
	faultAt   time.Time
}

func (h *health) note(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if isDamage(err) {
		h.damage = err
	} else if code := codeOf(err); code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR {
		h.diskFault, h.faultAt = err, time.Now()
	}
}

func (h *health) knownFault() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.damage == nil && time.Since(h.faultAt) < faultMemory {
		return h.diskFault
	}
	return h.damage
}

// Check reports whether a move could be stored now. Reads go on working on a
// full or locked database, so it writes a page.
func (s *Store) Check(ctx context.Context) error {
	if err := s.health.knownFault(); err != nil {
		return err
	}
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(now, s.health.file) {
		return s.explain(errors.New("the file was removed or replaced while in use"))
	}
	return s.write(ctx, func(c *conn) error {
		return c.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
	})
}

func isDamage(err error) bool {
	code := codeOf(err)
	return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || errors.Is(err, errDamaged)
}

// withCause adds what SQLite's own words leave out.
func withCause(err error) error {
	switch {
	case isDamage(err):
		return fmt.Errorf("the file is damaged, so restore a backup: %w", err)
	case codeOf(err) == codes.SQLITE_IOERR:
		return fmt.Errorf("the disk is full or failing: %w", err)
	}
	return err
}

// abandoned returns the error for a write whose caller stopped waiting. The caller's time
// runs out before SQLite would report a lock, so this names that cause itself.
func (s *Store) abandoned(ctx context.Context) error {
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return ctx.Err()
	}
	return s.explain(fmt.Errorf("it is locked by another connection, or its disk has stalled: %w", ctx.Err()))
}
