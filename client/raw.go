package client

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// ActRaw sends a move's fields as a player wrote them, for the server to read
// and judge, with turn in place of any that they name. It then waits for a
// while, until this seat is to act again or the session has ended.
func (t *Table) ActRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error) {
	query := t.client.push.queryForMove(t)
	view, err := t.post(ctx, withTurn(turn, fields), query)
	if err != nil || query != "" || isToActOrEnded(view) {
		return view, err
	}
	waiting, stop := context.WithTimeout(ctx, longestWait)
	defer stop()
	if next, err := t.Wait(waiting); err == nil {
		return next, nil
	}
	return view, nil // The move was played, whatever became of the wait.
}

// SendRaw is ActRaw without the wait: it returns the session just after the move.
func (t *Table) SendRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error) {
	return t.post(ctx, withTurn(turn, fields), "")
}

func withTurn(turn int, fields map[string]json.RawMessage) map[string]json.RawMessage {
	body := map[string]json.RawMessage{"turn": json.RawMessage(strconv.Itoa(turn))}
	for name, value := range fields {
		if !strings.EqualFold(strings.TrimSpace(name), "turn") {
			body[name] = value
		}
	}
	return body
}
