// Package sqlite keeps sessions in one SQLite file, which several processes may
// share. A write returns only once it is on the disk.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/parlor/parlor/engine/arena"
)

const (
	readerCount = 4
	maxBatch    = 512

	// Every commit empties the readers' caches, so larger ones would only hold memory.
	readerCacheKB = 256
)

var errClosed = errors.New("the store is closed")

// Store is an arena.Store in a SQLite file. It is safe for concurrent use.
type Store struct {
	path    string
	db      *sql.DB
	readers chan *conn
	writes  chan *write
	closing chan struct{}
	stopped chan struct{} // Closed once the writer has answered its last batch.
	close   func() error
	health  health
}

var _ arena.Store = (*Store)(nil)

// Open opens the database at path, and creates it if its folder has none. It
// refuses, and leaves untouched, any file that this release cannot call its own.
func Open(path string) (*Store, error) {
	db, err := openFile(path)
	if err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, withCause(err))
	}
	s := &Store{
		path:    path,
		db:      db,
		readers: make(chan *conn, readerCount),
		writes:  make(chan *write, maxBatch),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	s.health.file, _ = os.Stat(path) // If it has gone already, Check says so.
	s.close = sync.OnceValue(s.shutDown)
	for range readerCount {
		s.readers <- &conn{db: db, cacheKB: readerCacheKB}
	}
	go s.writeBatches(&conn{db: db})
	return s, nil
}

// Close waits for the work in hand and releases the file. Later calls on the
// store fail.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	close(s.closing)
	<-s.stopped
	for range readerCount {
		(<-s.readers).release()
	}
	return s.explain(s.db.Close())
}

// read lends work a connection. Every read is short and no write blocks it, so
// only the wait for a connection watches ctx, which saves two goroutines a query.
func (s *Store) read(ctx context.Context, work func(*conn) error) error {
	reader, err := s.borrowReader(ctx)
	if err != nil {
		return err
	}
	defer func() { s.readers <- reader }()
	return s.explain(work(reader))
}

func (s *Store) borrowReader(ctx context.Context) (*conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case reader := <-s.readers: // Trying this first spares ctx from making its channel.
		return reader, nil
	default:
	}
	select {
	case reader := <-s.readers:
		return reader, nil
	case <-s.closing:
		return nil, s.explain(errClosed)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// explain adds the file's name and the likely cause to a fault. ErrConflict and ErrNotFound pass unchanged.
func (s *Store) explain(err error) error {
	if isAnswer(err) {
		return err
	}
	err = fmt.Errorf("database %s: %w", s.path, withCause(err))
	s.health.note(err)
	return err
}

func isAnswer(err error) bool {
	return err == nil || errors.Is(err, arena.ErrConflict) || errors.Is(err, arena.ErrNotFound)
}
