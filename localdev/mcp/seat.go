package mcp

import (
	"context"
	"fmt"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// seat is the model's place at one table. It is replaced, and never changed.
type seat struct {
	table    *client.Table
	seenTurn int // The latest turn whose position the model was shown.

	wasPrivate bool // Its voice, in that position.
}

// position is what the model is shown of a table.
type position struct {
	SessionID    string          `json:"session_id"`
	Game         string          `json:"game"`
	Status       engine.Status   `json:"status"`
	Turn         int             `json:"turn"`
	Deadline     *engine.Time    `json:"deadline"`
	LegalActions []engine.Choice `json:"legal_actions"`
	Voice        engine.Voice    `json:"voice,omitzero"`
	Text         string          `json:"text"`
	Next         string          `json:"next"`
}

// show keeps the seat, and counts the view as seen unless the call was given up.
func (p *player) show(ctx context.Context, table *client.Table, view *engine.View) (*position, error) {
	if view.You == nil {
		return nil, noSeat(view.ID)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	next := &seat{table: table}
	if held := p.seats[view.ID]; held != nil {
		next.seenTurn, next.wasPrivate = held.seenTurn, held.wasPrivate
	}
	if ctx.Err() == nil && view.Turn >= next.seenTurn {
		next.seenTurn, next.wasPrivate = view.Turn, view.Voice.Private
	}
	p.seats[view.ID] = next
	return &position{
		SessionID: view.ID, Game: view.Game, Status: view.Status, Turn: view.Turn, Deadline: view.Deadline,
		LegalActions: view.LegalActions, Voice: view.Voice, Text: view.Text, Next: whatNext(view),
	}, nil
}

// look shows the table as it is now.
func (p *player) look(ctx context.Context, table *client.Table) (*position, error) {
	view, err := table.View(ctx)
	if err != nil {
		return nil, err
	}
	return p.show(ctx, table, view)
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
	return fmt.Sprintf("session_id: %s\n%s\n%s", p.SessionID, p.Text, p.Next)
}
