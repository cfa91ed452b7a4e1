// Package holdem is no-limit Texas hold'em.
package holdem

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// game is an engine.Game, Roller, Dealer, Illustrator, Banker, Recaller and Appraiser.
type game struct {
	poker.Bank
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

// Sides returns the size of the deck for a card's label, and otherwise 0.
func (*game) Sides(label string, seats int, options map[string]int) int {
	rest, inHand := poker.CutNumber(label, "h", options["hands"])
	afterBoard, onBoard := poker.CutNumber(rest, "/b", boardSize)
	hole, ofSeat := poker.CutNumber(rest, "/s", seats)
	if inHand && (onBoard && afterBoard == "" || ofSeat && (hole == "/c1" || hole == "/c2")) {
		return deckSize
	}
	return 0
}

// Deck names the label's hand, since each has a deck of its own.
func (*game) Deck(label string) string {
	hand, _, _ := strings.Cut(label, "/")
	return hand
}

// labels lists a hand's cards in the order in which they are drawn.
func labels(hand, seats int) []string {
	all := make([]string, 0, boardSize+holeSize*seats)
	for i := range boardSize {
		all = append(all, boardLabel(hand, i))
	}
	for seat := 1; seat <= seats; seat++ {
		all = append(all, holeLabel(hand, seat, 0), holeLabel(hand, seat, 1))
	}
	return all
}

func boardLabel(hand, index int) string {
	return "h" + strconv.Itoa(hand) + "/b" + strconv.Itoa(index+1)
}

func holeLabel(hand, seat, index int) string {
	return poker.Label("h", hand, seat, "/c"+strconv.Itoa(index+1))
}
