// Package holdem is no-limit Texas hold'em.
package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// game is an engine.Game, Roller, Dealer, Illustrator, Banker, Recaller and Appraiser.
type game struct {
	poker.Banker
	about engine.Info
}

// New returns the game.
func New() engine.Game {
	options := poker.Options(200, 10)
	options["small_blind"] = engine.Option{
		Default: 1, Min: 1, Max: poker.MaxChips,
		Description: "The first forced bet of a hand. If it is set above big_blind, it counts as big_blind.",
	}
	options["big_blind"] = engine.Option{
		Default: 2, Min: 1, Max: poker.MaxChips,
		Description: "The second forced bet of a hand, and the least bet.",
	}
	return &game{about: engine.Info{
		ID:           "holdem",
		Title:        "Texas hold'em",
		Summary:      "No-limit poker with two secret cards each and five that everyone shares.",
		Rules:        rules,
		Sections:     sections,
		RulesVersion: 1,
		MinSeats:     2,
		MaxSeats:     9,
		UsualSeats:   6,
		Options:      options,
		Scoring:      poker.Scoring,
		Score:        poker.Score,
		Regular:      "odds",
		Bots:         map[string]engine.Bot{"odds": oddsBot},
		AboutBots:    aboutBots,
	}}
}

// Info describes the game.
func (g *game) Info() engine.Info { return g.about }

// NewState returns an empty position.
func (*game) NewState() engine.State { return &state{} }

// Start deals the first hand. The blinds alone can play a game to its end.
func (*game) Start(table *engine.Table) engine.State {
	s := &state{Table: betting.NewTable(table.Seats, table.Options["chips"], 1)}
	s.deal(table)
	table.Picture(s)
	s.advance(table)
	return s
}
