package client

import (
	"context"

	"github.com/parlor/parlor/engine"
)

// Record is a session with all its steps. One is a line of `parlor export`.
type Record struct {
	Session *engine.View  `json:"session"`
	Steps   []engine.Step `json:"steps"`

	// PlayedBy says what played each seat of a match's game, as in llm:MODEL.
	PlayedBy []string `json:"played_by,omitempty"`
}

// Record returns the session, and its steps as far as the session's seq.
func (t *Table) Record(ctx context.Context) (*Record, error) {
	view, err := t.View(ctx)
	if err != nil {
		return nil, err
	}
	steps, err := t.Steps(ctx)
	if err != nil {
		return nil, err
	}
	return &Record{Session: view, Steps: steps[:min(len(steps), view.Seq)]}, nil
}
