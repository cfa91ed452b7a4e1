package match

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/internal/server"
)

const playPatience = 3 * time.Minute

// host is the server that a match is played on.
type host struct {
	parlor *client.Client
	game   *client.Game

	// These are nil unless the server is embedded.
	running *server.Server
	store   *scratch
}

// openHost also fits the config to the host's game.
func openHost(ctx context.Context, c *Config) (_ *host, err error) {
	h := &host{parlor: client.New(c.Server, c.Key)}
	if c.Server == "" {
		h.store = &scratch{Store: memory.New()}
		h.running, err = server.Start(server.Config{Addr: "127.0.0.1:0", Store: h.store, Games: c.Games, Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			return nil, err
		}
		h.parlor = client.New(h.running.URL, "")
		h.parlor.NoPush = true // Here a held request is free, and takes less work than a watch and its frames.
	}
	h.parlor.Patience = contact.FirstPatience
	if h.game, err = h.parlor.Game(ctx, c.Game); err == nil {
		err = c.fit(h.game)
	} else if client.CodeOf(err) == "" {
		err = fmt.Errorf("cannot reach the server: %w", err)
	}
	if err != nil {
		h.close()
		return nil, err
	}
	h.parlor.Patience = playPatience
	contact.WaitOutLimits(h.parlor, c.Log)
	return h, nil
}

func (h *host) close() {
	if h.running != nil {
		_ = h.running.Close() // It keeps nothing.
	}
}

// release lets an embedded server forget a game.
func (h *host) release(ctx context.Context, sessionID string) {
	if h.store != nil {
		h.store.journals.Delete(sessionID)
		_ = h.store.Forget(ctx, sessionID) // It fails only once the match is ending.
	}
}

// scratch is a store in memory that keeps each session's journal apart, so that it can be dropped.
type scratch struct {
	*memory.Store
	journals sync.Map
}

func (s *scratch) journal(sessionID string) arena.Journal {
	if journal, ok := s.journals.Load(sessionID); ok {
		return journal.(arena.Journal)
	}
	return memory.New()
}

func (s *scratch) Append(ctx context.Context, commit arena.Commit) error {
	if commit.FirstSeq == 1 {
		s.journals.LoadOrStore(commit.SessionID, memory.New())
	}
	return s.journal(commit.SessionID).Append(ctx, commit)
}

func (s *scratch) Load(ctx context.Context, sessionID string, have int) ([]byte, error) {
	return s.journal(sessionID).Load(ctx, sessionID, have)
}

func (s *scratch) Steps(ctx context.Context, sessionID string, after, limit int) ([][]byte, error) {
	return s.journal(sessionID).Steps(ctx, sessionID, after, limit)
}
