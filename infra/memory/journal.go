package memory

import (
	"context"
	"slices"

	"github.com/parlor/parlor/engine/arena"
)

type journal struct {
	steps    [][]byte
	snapshot []byte
}

// Append implements arena.Journal.
func (s *Store) Append(ctx context.Context, commit arena.Commit) error {
	return s.locked(ctx, func() error {
		kept := s.journals[commit.SessionID]
		if kept == nil {
			kept = &journal{}
		}
		if commit.FirstSeq != len(kept.steps)+1 {
			return arena.ErrConflict
		}
		kept.steps, kept.snapshot = append(kept.steps, commit.Steps...), commit.Snapshot
		s.journals[commit.SessionID] = kept
		return nil
	})
}

// Load implements arena.Journal.
func (s *Store) Load(ctx context.Context, sessionID string, have int) (snapshot []byte, err error) {
	err = s.locked(ctx, func() error {
		if kept := s.journals[sessionID]; kept != nil && len(kept.steps) > have {
			snapshot = kept.snapshot
		}
		return nil
	})
	return snapshot, err
}

// Steps implements arena.Journal.
func (s *Store) Steps(ctx context.Context, sessionID string, after, limit int) (steps [][]byte, err error) {
	err = s.locked(ctx, func() error {
		if kept := s.journals[sessionID]; kept != nil && after < len(kept.steps) && limit > 0 {
			rest := kept.steps[max(after, 0):]
			steps = slices.Clone(rest[:min(limit, len(rest))])
		}
		return nil
	})
	return steps, err
}
