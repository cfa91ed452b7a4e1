package tools

import (
	"context"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine"
)

// position is what the model is shown of a table.
type position struct {
	SessionID    string          `json:"session_id"`
	Seat         string          `json:"seat,omitempty"` // A handle, given on sitting down at a stateless server.
	Game         string          `json:"game"`
	Status       engine.Status   `json:"status"`
	Turn         int             `json:"turn"`
	Deadline     *engine.Time    `json:"deadline"`
	LegalActions []engine.Choice `json:"legal_actions"`
	Voice        engine.Voice    `json:"voice,omitzero"`
	Text         string          `json:"text"`
	Next         string          `json:"next"`
}

func (p *player) show(ctx context.Context, at *seat, view *engine.View) (*position, error) {
	if view.You == nil {
		return nil, noSeat(view.ID)
	}
	shown := &position{
		SessionID: view.ID, Game: view.Game, Status: view.Status, Turn: view.Turn, Deadline: view.Deadline,
		LegalActions: view.LegalActions, Voice: view.Voice, Text: view.Text, Next: whatNext(view),
	}
	p.seats.noteShown(ctx, at, shown)
	return shown, nil
}

// showLatest shows the table as it is now.
func (p *player) showLatest(ctx context.Context, at *seat) (*position, error) {
	view, err := at.table.View(ctx)
	if err != nil {
		return nil, err
	}
	return p.show(ctx, at, view)
}

// refuseWithPosition follows a refusal with the position, whose text lists the legal
// actions. The model has then seen the turn that it would choose again for.
func (p *player) refuseWithPosition(ctx context.Context, at *seat, refusal error) error {
	now, err := p.showLatest(ctx, at)
	if err != nil {
		return refusal
	}
	return fmt.Errorf("%w\n\n%s", refusal, now.words())
}

func whatNext(view *engine.View) string {
	switch {
	case view.Status.Ended():
		return "This table has ended."
	case len(view.LegalActions) == 0:
		return "It is not your turn. Call wait_for_turn."
	}
	return fmt.Sprintf("Call move within %d seconds.", max(0, time.Until(view.Deadline.Time)/time.Second))
}

func (p *position) words() string {
	heading := "session_id: " + p.SessionID
	if p.Seat != "" {
		heading += "\nseat: " + p.Seat
	}
	return fmt.Sprintf("%s\n%s\n%s", heading, p.Text, p.Next)
}
