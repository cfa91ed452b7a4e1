package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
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
	return c.delete(ctx, sessionPath(sessionID)+"/messages/"+strconv.Itoa(seq))
}

func (c *Client) delete(ctx context.Context, path string) error {
	return c.do(ctx, request{method: http.MethodDelete, path: path, bearer: c.key}, nil)
}
