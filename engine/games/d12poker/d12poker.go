// Package d12poker is D12 Poker: no-limit poker with three twelve-sided dice,
// two of which each player must reveal.
package d12poker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

const (
	faces = 12
	order = dice.ByHighest

	openingLabel = "open/r"
)

// New returns the game.
func New() engine.Game {
	options := poker.Options(100, 10)
	options["ante"] = engine.Option{Default: 1, Min: 1, Max: poker.MaxChips, Description: "Chips that each seat pays before a hand."}
	return &dicepoker.Game{
		About: engine.Info{
			ID:           "d12-poker",
			Title:        "D12 Poker",
			Summary:      "No-limit poker with three twelve-sided dice, two of which you must reveal.",
			Rules:        rules,
			Sections:     sections,
			RulesVersion: 1,
			MinSeats:     2,
			MaxSeats:     6,
			Options:      options,
			Scoring:      poker.Scoring,
			Score:        poker.Score,
			Regular:      "odds",
			Bots:         map[string]engine.Bot{"odds": oddsBot},
			AboutBots:    aboutBots,
		},
		Faces: faces,
		Order: order,
		Phases: []dicepoker.Phase{
			{Name: "bet1", Title: "First betting round", Gist: "no-limit betting, with all dice hidden"},
			{Name: "reveal1", Title: "First reveal", Gist: "everyone picks a first die to show, at the same time", Round: revealRound{}},
			{Name: "bet2", Title: "Second betting round", Gist: "no-limit betting, with one die each showing"},
			{Name: "reveal2", Title: "Second reveal", Gist: "everyone picks a second die to show, at the same time", Round: revealRound{}},
			{Name: "bet3", Title: "Last betting round", Gist: "last no-limit betting before the showdown"},
		},
		FirstButton: rollForButton,
		OwnRoll:     isOpeningRoll,
		NarrateOwn:  narrate,
	}
}
