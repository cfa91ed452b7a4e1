package web

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// choiceTerms is what a page needs to know of a choice, beyond its JSON.
type choiceTerms struct {
	Player int `json:"player,omitempty"` // The seat that its one argument names.

	Cost   int    `json:"cost"`
	Stack  int    `json:"stack"`
	Bet    int    `json:"bet"`
	ToCall int    `json:"toCall"`
	Pot    int    `json:"pot"`
	Rule   string `json:"rule"`
}

// ForSeat is JSON with the view from which the news was drawn, so that the controls
// agree with the table, and with the terms of each of its legal actions.
func (n *news) ForSeat() (string, error) {
	terms := make([]choiceTerms, len(n.LegalActions))
	for i, choice := range n.LegalActions {
		price := choice.Price
		terms[i] = choiceTerms{namedPlayer(n.game, n.View, choice), price.Cost, price.Stack, price.Bet, price.ToCall, price.Pot, price.Rule}
	}
	data, err := json.Marshal(map[string]any{"view": n.View, "terms": terms})
	return string(data), err
}

// namedPlayer tells whether a choice's one argument is a seat, by whether the game
// narrates it with that seat's name. It returns the seat, or 0.
func namedPlayer(game engine.Game, view *engine.View, choice engine.Choice) int {
	if len(choice.Args) != 1 || len(choice.Ranged()) > 0 {
		return 0
	}
	value := slices.Collect(maps.Values(choice.Args))[0]
	words := phrases(game, view, engine.Step{Kind: engine.KindMove, Seat: *view.You, Action: &choice.Action})
	if slices.ContainsFunc(words, func(part phrase) bool { return part.Who != nil && part.Who.Seat == value }) {
		return value
	}
	return 0
}
