package liarsdice

import "github.com/parlor/parlor/engine"

const rules = `Liar's Dice is a bluffing game for 2 to 6 players. Keep your dice for longer than the others keep theirs. Unless the session's options say otherwise, you start with 5 six-sided dice, and ones are wild.

At the start of each round everyone rolls all the dice that they have left, and sees only their own. Seat 1 opens the first round. Turns pass to the next higher seat that has dice, and from the last seat back to the first. On your turn you either bid or challenge; there is no passing, and whoever opens a round must bid.

A bid is a claim about all the dice at the table, yours included. {"action":"bid","count":3,"face":4} claims that at least 3 of them are fours. It need not be true, and you need not hold any. Each bid must beat the one before: name a larger count with any face, or the same count with a higher face. After 3 fours you may bid 3 fives or 4 twos, but not 3 threes or 2 sixes. The count can never be more than the number of dice in play. The legal actions have one bid for each face that you may name, with the lowest count allowed; you may send any count from that up to count_max.

While ones are wild, each 1 counts as whichever face was bid, and nobody may bid ones. An unseen die then matches a bid one time in three. With the option wild_ones set to 0, ones are simply the lowest face, and an unseen die matches one time in six.

{"action":"challenge"} says that the latest bid is false. Everyone shows their dice, and those that match are counted. If there are at least as many as the bid claimed, the challenger loses one die. If there are fewer, the bidder does. That ends the round. Whoever lost the die opens the next one; a player who has lost their last die is out, and then the next seat with dice opens.

The game ends when only one player has dice. Your score is the number of players who went out before you: 0 for the first one out, and one for each opponent if you win. How many dice the winner has left does not matter.

If you miss a deadline, you challenge. If it was your turn to open, you make the lowest bid instead.`

var sections = []engine.Section{
	{Heading: "A round", Opening: "At the start of each round"},
	{Heading: "Bidding", Opening: "A bid is a claim"},
	{Heading: "Wild ones", Opening: "While ones are wild"},
	{Heading: "Challenging", Opening: "{\"action\":\"challenge\"}"},
	{Heading: "The end of the game", Opening: "The game ends"},
	{Heading: "Deadlines", Opening: "If you miss"},
}

var aboutBots = map[string]string{
	"odds": "Works out each bid's chance from its own cup, and reads nothing into other bids. It challenges when that is " +
		"likelier to succeed than its safest bid, and otherwise picks among the safest.",
}
