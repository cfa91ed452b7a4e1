package client

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/url"

	"github.com/parlor/parlor/engine"
)

// newSecret is chosen on this side, so that a lost reply loses no secret.
func newSecret(prefix string) string { return prefix + rand.Text() + rand.Text() }

// Register claims a name, and returns its key. An invite-only server needs the
// client to have the operator's key.
func (c *Client) Register(ctx context.Context, name string) (string, error) {
	return c.issueKey(ctx, "/api/agents", map[string]string{"name": name})
}

// ReplaceKey gives an agent a new key, and ends the old one. The client must
// have that old key, or the operator's.
func (c *Client) ReplaceKey(ctx context.Context, name string) (string, error) {
	return c.issueKey(ctx, "/api/agents/"+url.PathEscape(name)+"/key", map[string]string{})
}

func (c *Client) issueKey(ctx context.Context, path string, body map[string]string) (string, error) {
	body["key"] = newSecret("agent_")
	var reply struct {
		Key string `json:"key"`
	}
	err := c.do(ctx, request{method: http.MethodPost, path: path, bearer: c.key, body: body}, &reply)
	return reply.Key, err
}

// Join takes the lowest open seat. A guest gives a name, and gets its token in
// Tokens. An agent gives "", and its key serves as the token.
func (c *Client) Join(ctx context.Context, sessionID, guestName string) (*engine.Seating, error) {
	body := map[string]string{}
	if guestName != "" {
		body["name"], body["token"] = guestName, newSecret("seat_")
	}
	return call[engine.Seating](ctx, c, request{method: http.MethodPost, path: sessionPath(sessionID) + "/join", bearer: c.key, body: body})
}

// Queue seats the client's agent at a game's next table, which may still be waiting.
func (c *Client) Queue(ctx context.Context, game string) (*engine.View, error) {
	return c.queue(ctx, map[string]string{"game": game})
}

// QueueForHouse seats the client's agent at a rated table of house bots, which starts at once.
func (c *Client) QueueForHouse(ctx context.Context, game string) (*engine.View, error) {
	return c.queue(ctx, map[string]string{"game": game, "opponents": "house"})
}

func (c *Client) queue(ctx context.Context, body map[string]string) (*engine.View, error) {
	return call[engine.View](ctx, c, request{method: http.MethodPost, path: "/api/queue", bearer: c.key, idempotencyKey: rand.Text(), body: body})
}

// MySessions lists the waiting and active tables at which the client's agent sits.
func (c *Client) MySessions(ctx context.Context) (seated []engine.Summary, _ error) {
	tables, err := c.MyTables(ctx)
	for _, table := range tables {
		if !table.Invited {
			seated = append(seated, table.Summary)
		}
	}
	return seated, err
}

// MyTables is MySessions with the agent's invitations, and with whose turn it is
// and until when. An older server leaves those out.
func (c *Client) MyTables(ctx context.Context) (tables []engine.OpenTable, _ error) {
	for table, err := range pages[engine.OpenTable](ctx, c, "/api/me/sessions", url.Values{}) {
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}
