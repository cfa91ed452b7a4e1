package memory

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// Open implements arena.Index.
func (s *Store) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	return s.locked(ctx, func() error {
		if _, ok := s.listings[listing.ID]; !ok {
			s.file(listing)
			s.wakes[listing.ID] = stored(wake)
		}
		return nil
	})
}

// Update implements arena.Index.
func (s *Store) Update(ctx context.Context, listing arena.Listing) error {
	return s.locked(ctx, func() error { return s.replace(listing) })
}

// Rearm implements arena.Index.
func (s *Store) Rearm(ctx context.Context, listing arena.Listing, from, to time.Time) error {
	return s.locked(ctx, func() error {
		if wake, ok := s.wakes[listing.ID]; !ok || !wake.Equal(stored(from)) {
			return arena.ErrConflict
		}
		err := s.replace(listing)
		if err == nil {
			s.wakes[listing.ID] = stored(to)
		}
		return err
	})
}

// Retire implements arena.Index.
func (s *Store) Retire(ctx context.Context, listing arena.Listing) error {
	return s.locked(ctx, func() error {
		err := s.replace(listing)
		if err == nil {
			delete(s.wakes, listing.ID)
		}
		return err
	})
}

// Forget implements arena.Index.
func (s *Store) Forget(ctx context.Context, sessionID string) error {
	return s.locked(ctx, func() error {
		s.unfile(s.listings[sessionID])
		delete(s.wakes, sessionID)
		return nil
	})
}

// Listing implements arena.Index.
func (s *Store) Listing(ctx context.Context, sessionID string) (listing arena.Listing, err error) {
	err = s.locked(ctx, func() error {
		if _, ok := s.listings[sessionID]; !ok {
			return arena.ErrNotFound
		}
		listing = s.copyOf(sessionID)
		return nil
	})
	return listing, err
}

// List implements arena.Index.
func (s *Store) List(ctx context.Context, filter arena.Filter) (page []arena.Listing, err error) {
	err = s.locked(ctx, func() error {
		var found []arena.Position
		for _, key := range shelf.Matching(filter) {
			row := s.shelves[key]
			end := len(row)
			if !filter.Before.CreatedAt.IsZero() {
				end, _ = slices.BinarySearchFunc(row, filter.Before, shelf.Compare)
			}
			found = append(found, row[end-min(max(filter.Limit, 0), end):end]...)
		}
		for _, position := range shelf.Newest(found, filter.Limit) {
			page = append(page, s.copyOf(position.ID))
		}
		return nil
	})
	return page, err
}

// Due implements arena.Index.
func (s *Store) Due(ctx context.Context, until time.Time) iter.Seq2[arena.Alarm, error] {
	return func(yield func(arena.Alarm, error) bool) {
		var due []arena.Alarm
		err := s.locked(ctx, func() error {
			for id, wake := range s.wakes {
				if !wake.After(until) {
					due = append(due, arena.Alarm{SessionID: id, At: wake})
				}
			}
			return nil
		})
		if err != nil {
			yield(arena.Alarm{}, err)
		}
		slices.Values(due)(func(alarm arena.Alarm) bool { return yield(alarm, nil) })
	}
}

func (s *Store) replace(listing arena.Listing) error {
	old, ok := s.listings[listing.ID]
	if !ok || old.Seq > listing.Seq {
		return arena.ErrConflict
	}
	s.unfile(old)
	s.file(listing)
	return nil
}

func (s *Store) file(listing arena.Listing) {
	listing.CreatedAt, listing.Agents = stored(listing.CreatedAt), slices.Clone(listing.Agents)
	s.listings[listing.ID] = listing
	for _, key := range shelf.Holding(listing) {
		position, i := s.place(key, listing)
		s.shelves[key] = slices.Insert(s.shelves[key], i, position)
	}
}

func (s *Store) unfile(listing arena.Listing) {
	delete(s.listings, listing.ID)
	for _, key := range shelf.Holding(listing) {
		_, i := s.place(key, listing)
		s.shelves[key] = slices.Delete(s.shelves[key], i, i+1)
	}
}

// place finds where a listing stands, or would stand, on a shelf.
func (s *Store) place(key shelf.Key, listing arena.Listing) (arena.Position, int) {
	position := arena.Position{CreatedAt: listing.CreatedAt, ID: listing.ID}
	i, _ := slices.BinarySearchFunc(s.shelves[key], position, shelf.Compare)
	return position, i
}

func (s *Store) copyOf(sessionID string) arena.Listing {
	listing := s.listings[sessionID]
	listing.Agents = slices.Clone(listing.Agents)
	return listing
}
