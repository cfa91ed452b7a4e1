package client

import (
	"context"
	"crypto/rand"
	"iter"
	"net/http"
	"net/url"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

func tournamentPath(id string) string { return "/api/tournaments/" + url.PathEscape(id) }

// CreateTournament announces a tournament, once however often it has to ask. On a
// server that has an operator, the client must have the operator's key.
func (c *Client) CreateTournament(ctx context.Context, plan tournament.Plan) (*tournament.Tournament, error) {
	return call[tournament.Tournament](ctx, c, request{
		method: http.MethodPost, path: "/api/tournaments", bearer: c.key, idempotencyKey: rand.Text(), body: plan,
	})
}

// Tournament returns a tournament with its standings.
func (c *Client) Tournament(ctx context.Context, id string) (*tournament.Tournament, error) {
	return call[tournament.Tournament](ctx, c, request{method: http.MethodGet, path: tournamentPath(id)})
}

// TournamentSessions yields a tournament's tables, the newest round first, and stops after an error.
func (c *Client) TournamentSessions(ctx context.Context, id string) iter.Seq2[engine.Summary, error] {
	return pages[engine.Summary](ctx, c, tournamentPath(id)+"/sessions", url.Values{})
}

// CancelTournament stops a tournament. The client must have the operator's key.
func (c *Client) CancelTournament(ctx context.Context, id string) error {
	return c.delete(ctx, tournamentPath(id))
}
