// Package luckyhand is Lucky Hand: fixed-limit poker with three six-sided dice
// and one reroll.
package luckyhand

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

const (
	faces = 6
	order = dice.ByTotal

	firstBetting = "bet1"
	rerolling    = "reroll"
	rerollSuffix = "/reroll"
)

// game is a dice poker that is also an engine.Reviewer.
type game struct{ dicepoker.Game }

// New returns the game.
func New() engine.Game {
	return &game{dicepoker.Game{
		About: engine.Info{
			ID:           "lucky-hand",
			Title:        "Lucky Hand",
			Summary:      "Fixed-limit poker with three secret six-sided dice and one reroll.",
			Rules:        rules,
			Sections:     sections,
			RulesVersion: 1,
			MinSeats:     2,
			MaxSeats:     6,
			Options:      poker.Options(20, 5),
			Scoring:      poker.Scoring,
			Score:        poker.Score,
			Regular:      "odds",
			Bots:         map[string]engine.Bot{"odds": oddsBot, solverName: solverBot},
			AboutBots:    aboutBots,
		},
		Faces: faces,
		Order: order,
		Phases: []dicepoker.Phase{
			{Name: firstBetting, Title: "First betting round", Gist: "betting before the reroll; a bet is 2, a raise makes it 4", Limit: 2},
			{Name: rerolling, Title: "Reroll", Gist: "each player in turn rerolls one die or keeps all three", Round: rerollRound{}},
			{Name: "bet2", Title: "Last betting round", Gist: "last betting before the showdown; a bet is 4, a raise makes it 8", Limit: 4},
		},
		FirstButton: func(*engine.Table) int { return 1 },
		OwnRoll:     isReroll,
	}}
}
