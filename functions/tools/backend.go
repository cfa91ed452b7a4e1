package tools

import (
	"context"
	"encoding/json"
	"iter"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// Game is a game's rules and settings, with the names of its house bots.
type Game = wire.Game

// Backend is a Parlor server, as a guest or the bearer of one key reaches it.
// The model is shown the words of its errors.
type Backend interface {
	Games(ctx context.Context) ([]Game, error)
	Game(ctx context.Context, id string) (Game, error)

	// Waiting yields the listed tables that have yet to start, newest first.
	Waiting(ctx context.Context, game string) iter.Seq2[engine.Summary, error]

	// Mine returns the unfinished tables where the key's agent sits, and those it is invited to.
	Mine(ctx context.Context) (seated, invited []engine.Summary, err error)

	Create(ctx context.Context, spec engine.Spec) (*engine.Seating, error)
	Join(ctx context.Context, sessionID, guestName string) (*engine.Seating, error)
	Queue(ctx context.Context, game string) (*engine.View, error)
	QueueForHouse(ctx context.Context, game string) (*engine.View, error)

	// Table deals with a session by a seat's token or, with none, by the key.
	Table(sessionID, token string) Table

	// CodeOf returns the code of a refusal, or "" for any other error.
	CodeOf(err error) engine.Code
}

// Table is one session, as one seat deals with it.
type Table interface {
	View(ctx context.Context) (*engine.View, error)

	// WaitFor returns the session once the seat is to act, the session has ended
	// or the time has run out. It answers a bearer with no seat at once.
	WaitFor(ctx context.Context, longest time.Duration) (*engine.View, error)

	// SendRaw plays a move's fields, as the model wrote them, in the given turn.
	SendRaw(ctx context.Context, turn int, fields map[string]json.RawMessage) (*engine.View, error)

	// Say adds nothing if key is that of the seat's latest line. It may ignore the key.
	Say(ctx context.Context, message engine.Message, key string) (*engine.Step, error)

	Transcript(ctx context.Context, after int) (*engine.Transcript, error)
}
