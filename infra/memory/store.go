// Package memory is a store that lasts as long as its process, for tests and
// for games that nobody needs to keep.
package memory

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// Store is an arena.Store in memory. It is safe for concurrent use.
type Store struct {
	mu       sync.Mutex
	journals map[string]*journal
	listings map[string]arena.Listing
	wakes    map[string]time.Time
	records  map[string]map[string]arena.Record // By group, then name.
	shelves  map[shelf.Key][]arena.Position     // Each is in order, oldest first.
}

var _ arena.Store = (*Store)(nil)

// New returns an empty store.
func New() *Store {
	return &Store{
		journals: map[string]*journal{},
		listings: map[string]arena.Listing{},
		records:  map[string]map[string]arena.Record{},
		wakes:    map[string]time.Time{},
		shelves:  map[shelf.Key][]arena.Position{},
	}
}

// locked runs work with the store to itself, unless the caller has given up.
func (s *Store) locked(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return work()
}

// stored returns a time as a store on disk would give it back.
func stored(t time.Time) time.Time { return time.UnixMilli(t.UnixMilli()).UTC() }
