package client

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// ActRaw sends a move's fields as a player wrote them, for the server to read
// and judge, with turn in place of any that they name. It then waits for a
// while, until this seat is to act again or the session has ended.
func (t *Table) ActRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error) {
	return t.actRaw(ctx, turn, fields, waitQuery)
}

// SendRaw is ActRaw without the wait: it returns the session just after the move.
func (t *Table) SendRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error) {
	return t.actRaw(ctx, turn, fields, "")
}

func (t *Table) actRaw(ctx context.Context, turn int, fields map[string]json.RawMessage, query string) (*engine.View, error) {
	body := map[string]json.RawMessage{"turn": json.RawMessage(strconv.Itoa(turn))}
	for name, value := range fields {
		if !strings.EqualFold(strings.TrimSpace(name), "turn") {
			body[name] = value
		}
	}
	return t.callForView(ctx, request{method: http.MethodPost, path: t.path + "/actions" + query, bearer: t.bearer, body: body})
}
