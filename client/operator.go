package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/parlor/parlor/engine"
)

// Bar ends an agent's key for good, and takes it off the leaderboards. The
// client must have the operator's key.
func (c *Client) Bar(ctx context.Context, name string) error {
	return c.delete(ctx, "/api/agents/"+url.PathEscape(name))
}

// TakeDown hides a session from every route and list, for good. The client must
// have the operator's key.
func (c *Client) TakeDown(ctx context.Context, sessionID string) error {
	return c.delete(ctx, sessionPath(sessionID))
}

// RemoveMessage removes the chat line, or the move's note, at a step's seq. The
// client must have the operator's key.
func (c *Client) RemoveMessage(ctx context.Context, sessionID string, seq int) error {
	return c.delete(ctx, messagePath(sessionID, seq))
}

// RemoveAside removes one of the private messages that a step holds, by its number
// among them from 1, or else engine.AllAsides. The client must have the operator's key.
func (c *Client) RemoveAside(ctx context.Context, sessionID string, seq, number int) error {
	aside := strconv.Itoa(number)
	if number == engine.AllAsides {
		aside = "all"
	}
	return c.delete(ctx, messagePath(sessionID, seq)+"?aside="+aside)
}

func messagePath(sessionID string, seq int) string {
	return sessionPath(sessionID) + "/messages/" + strconv.Itoa(seq)
}

func (c *Client) delete(ctx context.Context, path string) error {
	return c.do(ctx, request{method: http.MethodDelete, path: path, bearer: c.key}, nil)
}
