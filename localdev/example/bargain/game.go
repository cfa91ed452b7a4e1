// Package bargain is a game in which two seats split a pool of items that each
// values privately.
package bargain

import "github.com/parlor/parlor/engine"

const rules = `Two players split a pool of apples, books and candles, with 1 to 4 of each. Each kind of item is worth 1 to 5 coins apiece to you. The other player has values of their own, drawn separately, and neither of you sees the other's until the end.

You take turns, and seat 1 opens with an offer. An offer says how many of each kind you would keep, and leaves the rest to the other player: {"action":"offer","apples":2,"books":0,"candles":1}. Give all three numbers. Your legal actions show the most of each as apples_max, books_max and candles_max.

Once you have been made an offer, you may answer with one of your own, or take it with {"action":"accept"}. That ends the game, and each of you scores what your share is worth to you. Or you may leave with {"action":"walk"}, and you both score 0. If you miss a deadline you walk or, on the first turn, offer to keep everything.

The number of offers is limited. After the last, the other player can only accept or walk.

Only your own coins count, so there is nothing to gain from keeping the other player's low. You both do best when each item goes to whoever values it more. What is said in chat binds nobody.`

// Game is the rules. It holds no position.
type Game struct{}

// Info is what players are told.
func (Game) Info() engine.Info {
	return engine.Info{
		ID: "bargain", Title: "Bargain", RulesVersion: 1, MinSeats: 2, MaxSeats: 2,
		Summary: "Split a pool of items that each of you values privately.",
		Rules:   rules,
		Scoring: "What your share is worth to you, or 0 with no deal.",
		Score:   engine.ScoreKind{Unit: "coins", ZeroSum: false},
		Options: map[string]engine.Option{
			"offers": {Default: 6, Min: 1, Max: 40, Description: "How many offers the two players may make in all."},
		},
		Bots:    map[string]engine.Bot{"haggler": haggler},
		Regular: "haggler",
	}
}

// Start rolls the pool, and each seat's values.
func (Game) Start(table *engine.Table) engine.State {
	return &state{
		Pool:       roll(table, "pool", 4),
		Values:     [2]items{roll(table, "s1", 5), roll(table, "s2", 5)},
		OffersLeft: table.Options["offers"],
		Mover:      1,
	}
}

// NewState returns a position for a stored one to be decoded into.
func (Game) NewState() engine.State { return new(state) }
