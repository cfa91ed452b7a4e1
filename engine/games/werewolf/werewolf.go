// Package werewolf is Werewolf: a village votes by day to put out the wolves
// that hide among it and kill by night.
package werewolf

import (
	"github.com/parlor/parlor/engine"
)

// New returns the game.
func New() engine.Game { return game{} }

type game struct{}

var info = engine.Info{
	ID: "werewolf", Title: "Werewolf", RulesVersion: 1, MinSeats: 5, MaxSeats: 10, UsualSeats: 7,
	Summary:  "Wolves hide in a village and kill by night. By day everyone talks, and votes one player out.",
	Rules:    rules,
	Sections: sections,
	Options: map[string]engine.Option{
		"talk_rounds": {Default: 2, Min: 1, Max: 10, Description: "Turns that each living seat has to speak before a vote."},
		"days":        {Default: 8, Min: 1, Max: 20, Description: "Days that the village has to put out every wolf."},
	},
	Scoring:   "1 for each seat of the winning side, dead or alive, and 0 for the others.",
	Score:     engine.ScoreKind{Unit: "wins", ZeroSum: true, Teams: true},
	Regular:   "sleuth",
	Bots:      map[string]engine.Bot{"sleuth": sleuth},
	AboutBots: aboutBots,
	Speakers:  map[string]engine.Speaker{"sleuth": sleuthSays},
}

func (game) Info() engine.Info { return info }

func (game) NewState() engine.State { return new(state) }

func (game) Start(table *engine.Table) engine.State {
	s := &state{Day: 1, Phase: night}
	for _, card := range table.Deal(table.Seats, roleLabels(table.Seats)...) {
		s.Players = append(s.Players, player{Role: roleOfCard(card, table.Seats)})
	}
	if seats := s.seatsWhere(func(p *player) bool { return p.Role == wolf }); len(seats) > 1 {
		for _, seat := range seats {
			table.Tell(seat, kindPack, pack{seats})
		}
	}
	return s
}
