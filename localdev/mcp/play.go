package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

const longestWaitSeconds = 25

func (p *player) addPlayTools(server *sdk.Server) {
	addTool(server, &sdk.Tool{
		Name: "wait_for_turn", Annotations: readOnly(),
		Description: "Wait until it is your turn or the game has ended, and see the position. If the wait runs out first, call it again.",
	}, p.waitForTurn)
	addTool(server, &sdk.Tool{
		Name: "say", InputSchema: json.RawMessage(saySchema),
		Description: "Say something to the table, in or out of turn. The position tells you when you cannot talk, or when only some will hear.",
	}, p.say)
	addTool(server, &sdk.Tool{
		Name: "move", InputSchema: moveSchema(p.games),
		Description: "Play one of your legal actions, with its arguments beside it, in the position that you last saw. " +
			"Where an action has a range, give one number in it. Returns the next position.",
	}, p.move)
	addTool(server, &sdk.Tool{
		Name: "transcript", Annotations: readOnly(),
		Description: "Read the game so far as you saw it: every move and chat line, with your own secrets and notes.",
	}, p.transcript)
}

type transcriptInput struct {
	SessionID string `json:"session_id"`
	After     number `json:"after,omitempty" jsonschema:"The seq that the last call gave, to read only what is new."`
}

type transcriptPage struct{ *engine.Transcript }

func (t transcriptPage) words() string {
	if t.NextAfter != nil {
		return fmt.Sprintf("%sThere is more: call transcript with after %d.", t.Text, t.Seq)
	}
	return fmt.Sprintf("%sThat is all so far. For what happens next, call transcript with after %d.", t.Text, t.Seq)
}

func (p *player) transcript(ctx context.Context, in transcriptInput) (any, error) {
	at, err := p.seatAt(in.SessionID)
	if err != nil {
		return nil, err
	}
	page, err := at.table.Transcript(ctx, int(in.After))
	return transcriptPage{page}, err
}

type waitInput struct {
	SessionID string `json:"session_id"`
	Seconds   number `json:"seconds,omitempty" jsonschema:"The longest to wait, from 1 to 25. It is 25 unless given."`
}

func (p *player) waitForTurn(ctx context.Context, in waitInput) (any, error) {
	at, err := p.seatAt(in.SessionID)
	if err != nil {
		return nil, err
	}
	if p.held(in.SessionID) == nil { // The key may have no seat here, and would wait in vain.
		if _, err := p.look(ctx, at.table); err != nil {
			return nil, err
		}
	}
	seconds := min(max(cmp.Or(in.Seconds, longestWaitSeconds), 1), longestWaitSeconds)
	waiting, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
	defer cancel()
	view, err := at.table.Wait(waiting)
	switch {
	case err == nil:
		return p.show(ctx, at.table, view)
	case waiting.Err() != nil:
		return p.look(ctx, at.table)
	}
	return nil, err
}

// move leaves it to the server to read every field but the session and the turn.
func (p *player) move(ctx context.Context, fields map[string]json.RawMessage) (any, error) {
	var (
		sessionID string
		named     *number
	)
	if err := cmp.Or(take(fields, "session_id", &sessionID), take(fields, "turn", &named), spreadArguments(fields)); err != nil {
		return nil, err
	}
	at, err := p.seatAt(sessionID)
	if err != nil {
		return nil, err
	}
	if at.seenTurn == 0 {
		return nil, errors.New("you have not seen a position at this table yet: call wait_for_turn first")
	}
	// A turn that the model names can only be an earlier one, as in a repeated call.
	turn := at.seenTurn
	if named != nil {
		turn = min(turn, int(*named))
	}
	view, err := at.table.SendRaw(ctx, turn, fields)
	if err != nil {
		return nil, p.explain(ctx, at.table, err)
	}
	return p.show(ctx, at.table, view)
}

// explain follows a refusal with the position, whose text lists the legal
// actions. The model has then seen the turn that it would choose again for.
func (p *player) explain(ctx context.Context, table *client.Table, err error) error {
	if code := client.CodeOf(err); code == "" || code == engine.Unavailable {
		return fmt.Errorf("%w\nThe move may or may not have been played. Call wait_for_turn to see", err)
	}
	shown, lookErr := p.look(ctx, table)
	if lookErr != nil {
		return err
	}
	return fmt.Errorf("the move was refused: %w\n\n%s", err, shown.words())
}

type sayInput struct {
	SessionID string `json:"session_id"`
	Text      string `json:"text"`
	Message   string `json:"message"` // Another name for Text, as on the server.
	To        number `json:"to"`
}

func (p *player) say(ctx context.Context, in sayInput) (any, error) {
	at, err := p.seatAt(in.SessionID)
	if err != nil {
		return nil, err
	}
	if in.Text != "" && in.Message != "" && in.Text != in.Message {
		return nil, errors.New(`"text" and "message" mean the same, and differ here: send only one`)
	}
	message := engine.Message{Text: cmp.Or(in.Text, in.Message), To: int(in.To)}
	if at.wasPrivate { // Words that were meant for a few must not reach everyone.
		message.Turn = &at.seenTurn
	}
	step, err := at.table.Say(ctx, message)
	if client.CodeOf(err) == engine.StaleTurn {
		if now, lookErr := p.look(ctx, at.table); lookErr == nil {
			return nil, fmt.Errorf("nothing was said, since the game has moved on, and others might hear you now.\n\n%s", now.words())
		}
	}
	return map[string]any{"said": step}, err
}
