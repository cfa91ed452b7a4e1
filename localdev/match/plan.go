package match

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
)

const (
	// rehearsalDeals is how many deals the count of model calls rests on.
	rehearsalDeals = 30

	// standIn never folds, so it makes about as many moves as a player can.
	standIn = "bot:caller"
)

// Plan is what a match would take.
type Plan struct {
	Deals       int `json:"deals"`
	Games       int `json:"games"`
	GamesToPlay int `json:"games_to_play"` // Less those that Out already has.
	ModelCalls  int `json:"model_calls"`   // An estimate, for the games to play.
}

// DryRun checks a config and counts its cost. It calls no model or server,
// starts no program and writes nothing.
func DryRun(ctx context.Context, config Config) (*Plan, error) {
	config.Server = ""
	m, err := newMatch(ctx, config)
	if err != nil {
		return nil, err
	}
	defer m.close()
	if m.Out != "" {
		if err := m.resume(&folder{path: m.Out}); err != nil {
			return nil, err
		}
	}
	plan := &Plan{Deals: m.Deals, Games: m.Deals * len(m.Players)}
	if plan.GamesToPlay = plan.Games - m.finished; !m.has("llm") {
		return plan, nil
	}
	rehearsal, err := Run(ctx, m.rehearsal())
	if err != nil {
		return nil, err
	}
	moves := 0
	for i, player := range m.Players {
		if player.kind() == "llm" {
			moves += rehearsal.Players[i].Moves
		}
	}
	plan.ModelCalls = int(math.Round(float64(moves) / float64(rehearsal.Games) * float64(plan.GamesToPlay)))
	return plan, nil
}

// rehearsal is a short match on other dice, with a house bot for each model and program.
func (c Config) rehearsal() Config {
	c.Out, c.Seed, c.Deals, c.MaxTokens, c.Progress = "", "rehearsal", rehearsalDeals, 0, nil
	c.Players = slices.Clone(c.Players)
	for i, player := range c.Players {
		if player.bot() == "" {
			c.Players[i] = Player{Name: player.Name, Seat: standIn}
		}
	}
	return c
}

// WriteJSON writes the plan as one JSON object.
func (p *Plan) WriteJSON(w io.Writer) error { return writeJSON(w, p) }

// WriteText writes the plan for a terminal.
func (p *Plan) WriteText(w io.Writer) error {
	calls := "No model calls."
	if p.ModelCalls > 0 {
		calls = fmt.Sprintf("About %d model calls, if the models never fold. An illegal answer costs up to two more.", p.ModelCalls)
	}
	_, err := fmt.Fprintf(w, "%s, %s, %d still to play.\n%s\n", count(p.Deals, "deal"), count(p.Games, "game"), p.GamesToPlay, calls)
	return err
}
