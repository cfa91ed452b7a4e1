package match

import (
	"context"
	"sync"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
)

// scratchStore is the embedded server's store. It keeps each session's journal apart, so
// that a finished game's can be dropped from memory.
type scratchStore struct {
	*memory.Store
	journals sync.Map
}

func (s *scratchStore) journal(sessionID string) arena.Journal {
	if journal, ok := s.journals.Load(sessionID); ok {
		return journal.(arena.Journal)
	}
	return memory.New()
}

func (s *scratchStore) Append(ctx context.Context, commit arena.Commit) error {
	if commit.FirstSeq == 1 {
		s.journals.LoadOrStore(commit.SessionID, memory.New())
	}
	return s.journal(commit.SessionID).Append(ctx, commit)
}

func (s *scratchStore) Load(ctx context.Context, sessionID string, have int) ([]byte, error) {
	return s.journal(sessionID).Load(ctx, sessionID, have)
}

func (s *scratchStore) Steps(ctx context.Context, sessionID string, after, limit int) ([][]byte, error) {
	return s.journal(sessionID).Steps(ctx, sessionID, after, limit)
}
