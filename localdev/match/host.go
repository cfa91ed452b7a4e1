package match

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/internal/server"
)

// playPatience is how long a request is retried once the server has been reached.
const playPatience = 3 * time.Minute

// host is the server that a match is played on.
type host struct {
	parlor *client.Client
	game   *client.Game

	// These are nil unless the server is embedded.
	running *server.Server
	store   *scratchStore
}

// openHost connects to the config's server, or starts an embedded one, and then fits the
// config to that server's game.
func openHost(ctx context.Context, c *Config) (_ *host, err error) {
	h := &host{parlor: client.New(c.Server, c.Key)}
	if c.Server == "" {
		h.store = &scratchStore{Store: memory.New()}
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
