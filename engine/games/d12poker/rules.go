package d12poker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
)

const rules = `D12 Poker is no-limit poker with three twelve-sided dice, for 2 to 6 players; 12 is the best value and 1 the worst. Try to finish with the most chips. Unless the session's options say otherwise, you start with 100 chips and play 10 hands with an ante of 1. The first button goes to the highest of an open roll of one die each; those who tie for it roll again.

` + dicepoker.TableRules + `

A hand runs bet1, reveal1, bet2, reveal2, bet3, showdown. Your dice never change. In a reveal phase all who have not folded, all-in or not, choose one of their hidden dice at the same time, and the choices are shown together once the last is made. So in bet3 each player has one secret die left. As soon as the bets are settled and fewer than two players in the hand have chips, the remaining phases are skipped and the showdown follows.

` + dicepoker.RankRules + ` Between high dice, compare the highest die, then the middle, then the lowest; the total does not count. This order is Parlor's own, and follows rarity: of the 1,728 rolls, 12 are triples, 60 straights, 396 pairs and 1,260 high dice.

` + dicepoker.BettingRules + `

You may bet anything from 1 chip to all you have, and a round allows any number of raises. An amount is your whole bet for this round, counting what you have already put in during it. A raise must go to double the round's highest bet or more, unless it is all your chips. If you have already acted in the round, you may raise only when the highest bet has at least doubled since that move, so a short all-in leaves you just call or fold.

The betting moves are {"action":"check"}, {"action":"bet","amount":5}, {"action":"call"}, {"action":"raise","amount":10} and {"action":"fold"}. Your legal actions give the least and greatest amount as min and max. In a reveal phase send {"action":"reveal","die":2}, where die is a position from 1 to 3 and not a value. If you miss a deadline, you check when that is free and fold when it is not; in a reveal phase you show your lowest-numbered hidden position.

` + dicepoker.EndRules

var sections = []engine.Section{
	{Heading: "The deal", Opening: "Seats are numbered"},
	{Heading: "A hand, step by step", Opening: "A hand runs"},
	{Heading: "What beats what", Opening: "Hands, best first", Table: [][]string{
		{"Hand, best first", "What it is", "Example", "Of 1,728 rolls"},
		{"Triple", "three alike", "9 9 9", "12"},
		{"Straight", "three in a row", "7 8 9", "60"},
		{"Pair", "two alike", "11 11 4", "396"},
		{"High dice", "anything else", "12 7 3", "1,260"},
	}},
	{Heading: "Betting", Opening: "Only players who"},
	{Heading: "Moves and deadlines", Opening: "The betting moves"},
	{Heading: "The showdown", Opening: "At the showdown"},
	{Heading: "The end of the game", Opening: "The game ends"},
}

var aboutBots = map[string]string{
	"odds": "Counts every roll to find its share of the pot, given the dice on show. It bets more the further ahead it is, " +
		"calls when the pot repays the price, and reveals the dice that look weakest. It never bluffs.",
}
