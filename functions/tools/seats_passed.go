package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
)

// passedSeat keeps nothing: the model passes its seat and its turn with each call.
// A handle is the session's id, a dot, and the seat's token.
type passedSeat struct {
	handle string // Or a bare token, or "".
	games  engine.Catalog
}

// shortestToken tells a handle from a seat's number, which may be a game's own argument.
const shortestToken = 32

var (
	errNoHandle = errors.New(`you are a guest here, so give as "seat" the whole handle that start_table or join_table returned, or a seat's token. It is not your seat's number`)
	errNoTurn   = errors.New(`"turn" is missing: give the turn of the position that you last saw, which wait_for_turn shows again`)
)

// takeHandle returns the handle in a call's arguments, and the other arguments. A guest's
// "seat" is always removed. An agent's stays if it is no handle, since it may be a game's own argument.
func takeHandle(arguments json.RawMessage, isGuest bool) (handle string, rest json.RawMessage, err error) {
	var (
		fields map[string]json.RawMessage
		value  any
	)
	if err := decode(arguments, &fields); err != nil {
		return "", nil, err
	}
	if err := take(fields, "seat", &value); err != nil {
		return "", nil, err
	}
	handle, _ = value.(string)
	if handle = strings.TrimSpace(handle); len(handle) < shortestToken {
		if handle = ""; !isGuest && value != nil && value != "" {
			return "", arguments, nil
		}
	}
	rest, err = json.Marshal(fields)
	return handle, rest, err
}

func (s passedSeat) find(server Backend, sessionID string) (*seat, error) {
	if s.handle == "" {
		return nil, nil
	}
	// A token that a guest chose may hold a dot too.
	id, token, _ := strings.Cut(s.handle, ".")
	switch isHandle := strings.HasPrefix(token, "seat_"); {
	case !isHandle && sessionID == "":
		return nil, errors.New(`"seat" is not a whole handle. If it is a seat's token, give "session_id" beside it`)
	case !isHandle:
		id, token = sessionID, s.handle
	case sessionID != "" && sessionID != id:
		return nil, fmt.Errorf(`this "seat" is at the table %s, which is not the "session_id": each table has its own handle`, engine.Quote(id))
	}
	return &seat{id, token, server.Table(id, token)}, nil
}

func (s passedSeat) noteShown(_ context.Context, at *seat, shown *position) {
	tools := "move or say"
	if len(shown.LegalActions) == 0 {
		tools = "say"
	}
	shown.Next += fmt.Sprintf(` Give "turn": %d with %s.`, shown.Turn, tools)
	if at.token != "" && !strings.HasSuffix(s.handle, at.token) {
		shown.Seat = at.sessionID + "." + at.token
		shown.Next += ` Give the handle in "seat" with every call at this table. It is shown only once, and is secret: whoever has it can play as you.`
	}
}

func (passedSeat) turnOfMove(_ *seat, named *int) (int, error) {
	if named == nil {
		return 0, errNoTurn
	}
	return *named, nil
}

// turnOfMessage cannot tell who would have heard the seat in an earlier turn. So in a
// game that decides who hears, it holds every line to its turn.
func (s passedSeat) turnOfMessage(ctx context.Context, at *seat, named *int) (*int, error) {
	view, err := at.table.View(ctx)
	if err != nil {
		return nil, err
	}
	game, err := s.games.Version(view.Game, view.RulesVersion)
	if err != nil {
		return nil, err
	}
	if _, governs := game.NewState().(engine.Governor); !governs {
		return nil, nil
	}
	if named == nil {
		return nil, errNoTurn
	}
	return named, nil
}

func (passedSeat) lockJoining() func() { return func() {} }
