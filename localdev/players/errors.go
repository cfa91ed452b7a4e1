package players

import (
	"errors"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// unreadable is the error for an answer with no move in it. Its text is shown to the player.
type unreadable string

func (u unreadable) Error() string { return string(u) }

// noAnswer is the error for a turn on which the player gave nothing. It costs that one
// move, and play goes on. Its text goes into the public record, so it names no URL,
// command or key.
type noAnswer string

func (n noAnswer) Error() string { return string(n) }

// endpointFault is a noAnswer for which the model is not to blame.
type endpointFault struct{ noAnswer }

func (e endpointFault) Unwrap() error { return e.noAnswer }

// refusalIn returns what to tell the player if an error is its answer's own fault, and
// otherwise "".
func refusalIn(err error) string {
	if why, ok := errors.AsType[unreadable](err); ok {
		return string(why)
	}
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		switch refusal.Code {
		case engine.IllegalAction, engine.Invalid, engine.BadJSON, engine.TooLarge:
			return refusal.Detail
		}
	}
	return ""
}

// isTooLate reports whether the server refused a move because its turn had passed.
func isTooLate(err error) bool {
	code := client.CodeOf(err)
	return code == engine.StaleTurn || code == engine.NotActive || code == engine.NotYourTurn
}
