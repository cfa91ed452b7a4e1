// Package liarsdice is Liar's Dice: players bid on all the dice at the table,
// seeing only their own, until somebody challenges.
package liarsdice

import (
	"github.com/parlor/parlor/engine"
)

const (
	faces    = 6
	wildFace = 1

	diceOption = "dice"
	wildOption = "wild_ones"

	bidAction       = "bid"
	challengeAction = "challenge"
	countArg        = "count"
	faceArg         = "face"

	// roundStep is the kind of step that announces a result.
	roundStep = "round"
)

type game struct{ info engine.Info }

// New returns the game.
func New() engine.Game {
	return &game{engine.Info{
		ID:           "liars-dice",
		Title:        "Liar's Dice",
		Summary:      "Bid on everyone's dice while you see only your own, or call the last bid a lie.",
		Rules:        rules,
		Sections:     sections,
		RulesVersion: 1,
		MinSeats:     2,
		MaxSeats:     6,
		UsualSeats:   4,
		Options: map[string]engine.Option{
			diceOption: {Default: 5, Min: 1, Max: 10, Description: "The dice that each seat starts with."},
			wildOption: {Default: 1, Min: 0, Max: 1, Description: "1 if ones count as every face and cannot be bid; 0 if they are a face like any other."},
		},
		Scoring:   "The number of other seats that ran out of dice while you still had some.",
		Score:     engine.ScoreKind{Unit: "seats outlasted", ZeroSum: true},
		Regular:   "odds",
		Bots:      map[string]engine.Bot{"odds": oddsBot},
		AboutBots: aboutBots,
	}}
}

func (g *game) Info() engine.Info { return g.info }

func (*game) NewState() engine.State { return &state{} }

func (*game) Start(table *engine.Table) engine.State {
	s := &state{WildOnes: table.Options[wildOption] == 1, Players: make([]player, table.Seats)}
	for i := range s.Players {
		s.Players[i] = player{Seat: i + 1, DiceLeft: table.Options[diceOption]}
	}
	s.openRound(table, 1)
	return s
}
