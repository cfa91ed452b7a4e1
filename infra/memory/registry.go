package memory

import (
	"context"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine/arena"
)

// Get implements arena.Registry.
func (s *Store) Get(ctx context.Context, key arena.Key) (record arena.Record, err error) {
	err = s.locked(ctx, func() error {
		record = s.records[key.Group][key.Name]
		return nil
	})
	return record, err
}

// Put implements arena.Registry.
func (s *Store) Put(ctx context.Context, key arena.Key, value []byte, version int) error {
	return s.locked(ctx, func() error {
		if s.records[key.Group][key.Name].Version != version {
			return arena.ErrConflict
		}
		if s.records[key.Group] == nil {
			s.records[key.Group] = map[string]arena.Record{}
		}
		s.records[key.Group][key.Name] = arena.Record{Value: value, Version: version + 1}
		return nil
	})
}

// Group implements arena.Registry.
func (s *Store) Group(ctx context.Context, group string) (records []arena.Record, err error) {
	err = s.locked(ctx, func() error {
		records = slices.Collect(maps.Values(s.records[group]))
		return nil
	})
	return records, err
}
