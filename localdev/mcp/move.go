package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// moveSchema is open, since each game names the arguments of its own actions.
const moveSchema = `{
	"type": "object",
	"required": ["session_id", "action"],
	"properties": {
		"session_id": {"type": "string"},
		"action": {"type": "string", "description": "The name of a legal action, such as call."},
		"die": {"type": "integer", "description": "A die's position, for an action that takes one."},
		"amount": {"type": "integer", "description": "For an action that takes one."},
		"say": {"type": "string", "description": "A chat line to go with the move."},
		"to": {"type": "integer", "description": "A seat to whisper that line to, at a table that allows whispers."},
		"note": {"type": "string", "description": "Your reasoning, hidden from others until the game ends."}
	},
	"additionalProperties": {"type": "integer", "description": "Any other argument of the action."}
}`

// readMove takes every field that it does not know for an argument of the action.
func readMove(arguments json.RawMessage) (sessionID string, move engine.Move, err error) {
	var fields map[string]any
	if json.Unmarshal(arguments, &fields) != nil {
		return "", move, errors.New(`a move needs "session_id" and "action"`)
	}
	texts := map[string]*string{"session_id": &sessionID, "action": &move.Name, "say": &move.Say, "note": &move.Note}
	move.Args = engine.Args{}
	for name, value := range fields {
		var ok bool
		if value == nil {
			continue
		} else if text := texts[name]; text != nil {
			if *text, ok = value.(string); !ok {
				return "", move, fmt.Errorf("%q must be a string", name)
			}
		} else if move.Args[name], ok = wholeNumber(value); !ok {
			return "", move, fmt.Errorf(`%q must be a whole number; words go in "say" or "note"`, name)
		}
	}
	if turn, given := move.Args["turn"]; given {
		move.Turn = &turn
		delete(move.Args, "turn")
	}
	return sessionID, move, nil
}

func wholeNumber(value any) (int, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64)
	return int(number), err == nil && number == math.Trunc(number) && math.Abs(number) <= 1<<53
}
