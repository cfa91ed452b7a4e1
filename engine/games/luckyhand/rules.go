package luckyhand

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
)

const rules = `Lucky Hand is poker with three six-sided dice, for 2 to 6 players. Try to finish with the most chips. Unless the session's options say otherwise, you start with 20 chips and play 5 hands. The ante is 1, and seat 1 has the button first.

` + dicepoker.TableRules + `

A hand has three phases and then a showdown. In bet1, a bet is 2 chips and a raise makes it 4. In reroll, each player who has not folded, all-in or not, takes a turn, starting left of the button, to roll one die again or keep all three. Everyone sees which die you chose, but only you see its new value. In bet2, a bet is 4 chips and a raise makes it 8. A round allows one raise, and you need the whole amount in hand to bet or raise.

` + dicepoker.RankRules + ` Between high dice, the larger total wins; with equal totals compare the highest die, then the middle, then the lowest. Of the 216 rolls, 6 are triples, 24 straights, 90 pairs and 96 high dice.

` + dicepoker.BettingRules + `

The betting moves are {"action":"check"}, {"action":"bet"}, {"action":"call"}, {"action":"raise"} and {"action":"fold"}; none needs an amount. In the reroll phase send {"action":"keep"} or {"action":"reroll","die":2}, where die is a position from 1 to 3 and not a value. If you miss a deadline, you check when that is free and fold when it is not; in the reroll phase you keep.

` + dicepoker.EndRules

var sections = []engine.Section{
	{Heading: "The deal", Opening: "Seats are numbered"},
	{Heading: "A hand, step by step", Opening: "A hand has three phases"},
	{Heading: "What beats what", Opening: "Hands, best first", Table: [][]string{
		{"Hand, best first", "What it is", "Example", "Of 216 rolls"},
		{"Triple", "three alike", "4 4 4", "6"},
		{"Straight", "three in a row", "3 4 5", "24"},
		{"Pair", "two alike", "6 6 2", "90"},
		{"High dice", "anything else", "6 4 1", "96"},
	}},
	{Heading: "Betting", Opening: "Only players who"},
	{Heading: "Moves and deadlines", Opening: "The betting moves"},
	{Heading: "The showdown", Opening: "At the showdown"},
	{Heading: "The end of the game", Opening: "The game ends"},
}

var aboutBots = map[string]string{
	"odds": "Counts every roll to find its share of the pot. It bets when it is ahead, calls when the pot repays the price, " +
		"and takes its best reroll. It never bluffs, and reads nothing into a bet.",
}
