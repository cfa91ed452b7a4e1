package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

const longestWaitSeconds = 25

func (set toolset) playTools() []tool {
	wait := schemaFor[waitInput]()
	wait.Properties["seconds"].Description = fmt.Sprintf("The longest to wait, from 1 to %d. It is %d unless given.", longestWaitSeconds, set.defaultWait)
	if set.defaultWait < longestWaitSeconds {
		wait.Properties["seconds"].Description += " Some hosts give up on a call after 5 seconds."
	}
	return []tool{
		newTool(toolInfo{
			name: "wait_for_turn", title: "Wait for your turn", readOnly: true,
			description: "Wait until it is your turn or the game has ended, and see the position. If the wait runs out first, call it again.",
		}, set.withSeat(wait), (*player).waitForTurn),
		newTool(toolInfo{
			name: "say", title: "Talk to the table",
			description: "Say something to the table, in or out of turn. The position tells you when you cannot talk, or when only some will hear.",
		}, set.withSeatAndTurn(without(schemaFor[sayInput](), "message", "turn")), (*player).say),
		newTool(toolInfo{
			name: "move", title: "Make a move",
			description: "Play one of your legal actions, with its arguments beside it, in the position that you last saw. " +
				"Where an action has a range, give one number in it. Returns the next position.",
		}, set.withSeatAndTurn(moveSchema(set.games)), (*player).move),
		newTool(toolInfo{
			name: "transcript", title: "Read the game so far", readOnly: true,
			description: "Read the game so far as you saw it: every move and chat line, with your own secrets and notes.",
		}, set.withSeat(schemaFor[transcriptInput]()), (*player).transcript),
	}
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
	if in.After < 0 {
		return nil, fmt.Errorf(`"after" must be a whole number from 0 up, not %d`, in.After)
	}
	page, err := at.table.Transcript(ctx, int(in.After))
	return transcriptPage{page}, err
}

type waitInput struct {
	SessionID string `json:"session_id"`
	Seconds   number `json:"seconds,omitempty"`
}

func (p *player) waitForTurn(ctx context.Context, in waitInput) (any, error) {
	at, err := p.seatAt(in.SessionID)
	if err != nil {
		return nil, err
	}
	seconds := min(max(cmp.Or(in.Seconds, p.defaultWait), 1), longestWaitSeconds)
	view, err := at.table.WaitFor(ctx, time.Duration(seconds)*time.Second)
	if err != nil {
		return nil, err
	}
	return p.show(ctx, at, view)
}

// move leaves it to the server to read every field but the session and the turn.
func (p *player) move(ctx context.Context, fields map[string]json.RawMessage) (any, error) {
	var (
		sessionID string
		named     *number
	)
	if err := cmp.Or(take(fields, "session_id", &sessionID), take(fields, "turn", &named), checkListener(fields, p.games), spreadArguments(fields)); err != nil {
		return nil, err
	}
	at, err := p.seatAt(sessionID)
	if err != nil {
		return nil, err
	}
	for _, value := range fields {
		if at.isTokenIn(string(value)) {
			return nil, errLeaksToken
		}
	}
	turn, err := p.seats.turnOfMove(at, (*int)(named))
	if err != nil {
		return nil, err
	}
	view, err := at.table.SendRaw(ctx, turn, fields)
	if err == nil {
		return p.show(ctx, at, view)
	}
	if code := p.server.CodeOf(err); code == "" || code == engine.Unavailable {
		return nil, fmt.Errorf("%w\nThe move may or may not have been played. Call wait_for_turn to see", err)
	}
	return nil, p.refuseWithPosition(ctx, at, fmt.Errorf("the move was refused: %w", err))
}

var errLeaksToken = errors.New(`nothing was sent, since it holds your seat's secret, with which anyone could play as you: that belongs in "seat" alone`)

// isTokenIn guards against a rival who talks the model into posting its handle.
func (s *seat) isTokenIn(text string) bool {
	return s.token != "" && strings.Contains(text, s.token)
}

type sayInput struct {
	SessionID string  `json:"session_id"`
	Text      string  `json:"text" jsonschema:"Up to 2,000 characters."`
	Message   string  `json:"message,omitempty"` // Another name for Text, as on the server.
	To        number  `json:"to,omitempty" jsonschema:"A seat to whisper to, at a table that allows whispers."`
	Turn      *number `json:"turn,omitempty"`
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
	if at.isTokenIn(message.Text) {
		return nil, errLeaksToken
	}
	// Words that were meant for a few must not reach everyone.
	if message.Turn, err = p.seats.turnOfMessage(ctx, at, (*int)(in.Turn)); err != nil {
		return nil, err
	}
	step, err := at.table.Say(ctx, message, idempotencyKey(in))
	if p.server.CodeOf(err) == engine.StaleTurn {
		return nil, p.refuseWithPosition(ctx, at, errors.New("nothing was said, since the game has moved on, and others might hear you now"))
	}
	return map[string]any{"said": step}, err
}

// idempotencyKey is the same for a call that is sent again, if it names its turn.
func idempotencyKey(in sayInput) string {
	if in.Turn == nil {
		return ""
	}
	return fmt.Sprint(*in.Turn, in.To, " ", cmp.Or(in.Text, in.Message))
}
