package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

const rules = `Texas hold'em is no-limit poker with a deck of 52 cards, for 2 to 9 players. Try to finish with the most chips. Unless the session's options say otherwise, you start with 200 chips and play 10 hands, with a small blind of 1 and a big blind of 2. A card is written as its rank and then its suit, so Td is the ten of diamonds. The ranks, from lowest, are 2 to 9, T, J, Q, K and A. The suits are c (clubs), d (diamonds), h (hearts) and s (spades), and none beats another.

` + poker.SeatRules + ` Seat 1 has the button first, and between hands it passes left to the next seat with chips. A seat that begins a hand with no chips is out for good. Every other seat gets two secret cards, from a deck that is shuffled anew for each hand.

A hand opens with two forced bets. The player on the button's left posts the small blind, and the next player the big blind; when only two have chips, the button posts the small blind. A player who cannot afford a blind posts everything and is all-in, but the price of a call is still one whole big blind. If small_blind is set above big_blind, both blinds are big_blind.

A hand runs preflop, flop, turn, river, showdown. Each of the four phases is a betting round. The flop begins by turning up three cards on the board, which everyone shares, and the turn and the river add one each. In preflop the player on the big blind's left acts first. In later phases the first is the nearest player on the button's left. So with two players the button acts first in preflop, and last afterwards.

Your hand is the best five of your two cards and the board's five, in any mix. Hands, best first: straight flush (a straight in one suit), four of a kind, full house (three of one rank and two of another), flush (five of one suit), straight (five ranks in a row), three of a kind, two pair, pair, high card. An ace may end a straight (T J Q K A) or begin the lowest one (A 2 3 4 5), but cannot be in the middle. Between hands of one kind, compare the ranks that make it, larger groups first and then from the highest down, and then the rest of the five cards from the highest down. The two cards left over never count.

Only players who are in the hand and have chips take part in a betting round. If nobody has bet you may check, bet or fold; if you are behind a bet, you may call, raise or fold. The blinds count as bets in preflop, but not as turns: if your blind already matches the bet when your turn comes, you may check, raise or fold. ` + poker.RoundRules + ` That last player owes nothing for the part of a big blind that nobody has paid. Chips that nobody matched, in a bet or a blind, are handed back. If everyone else folds, you win the pot without showing your cards. Once the bets are settled and fewer than two players in the hand have chips, the rest of the board is turned up and the showdown follows, so large blinds can play out a hand, or the game, with no move at all.

An amount is your whole bet for this round, counting your blind and whatever else you have put in during it. A bet is at least the big blind. A raise must add to the bet at least a full raise, which is the most that any bet or raise of this round has added, and never less than the big blind: after a bet of 10 and a raise to 25, the least raise is to 40. You may always make the amount all your chips, even if that falls short, and a round allows any number of raises. If you have already acted in the round, even by checking, you may raise only when the bet has risen by a full raise since that move, so a short all-in leaves you just call or fold.

The moves are {"action":"check"}, {"action":"bet","amount":6}, {"action":"call"}, {"action":"raise","amount":12} and {"action":"fold"}. Your legal actions give the least and greatest amount as min and max; to go all-in, bet or raise the max. If you miss a deadline, you check when that is free and fold when it is not. Your view lists the latest 32 moves of the hand, and says how many earlier ones it leaves out.

At the showdown all who have not folded show their cards. ` + poker.PotRules + `

` + poker.ScoreRules + `

Folded cards are not shown during the game. But the seed is published when the game ends, and from it anyone can work out every card, folded ones too, unless the session was created with reveal_seed false.`

var sections = []engine.Section{
	{Heading: "The deal and the blinds", Opening: "Seats are numbered"},
	{Heading: "A hand, step by step", Opening: "A hand runs"},
	{Heading: "What beats what", Opening: "Your hand is", Table: [][]string{
		{"Hand, best first", "What it is", "Example"},
		{"Straight flush", "a straight in one suit", "9♥\u00a08♥\u00a07♥\u00a06♥\u00a05♥"},
		{"Four of a kind", "four of one rank", "Q♠\u00a0Q♥\u00a0Q♦\u00a0Q♣\u00a04♠"},
		{"Full house", "three of one rank, two of another", "8♠\u00a08♦\u00a08♣\u00a0K♥\u00a0K♠"},
		{"Flush", "five of one suit", "A♣\u00a0J♣\u00a08♣\u00a06♣\u00a02♣"},
		{"Straight", "five ranks in a row", "8♦\u00a07♠\u00a06♥\u00a05♣\u00a04♦"},
		{"Three of a kind", "three of one rank", "7♠\u00a07♥\u00a07♣\u00a0K♦\u00a02♠"},
		{"Two pair", "two of one rank, two of another", "J♥\u00a0J♣\u00a04♠\u00a04♦\u00a0A♥"},
		{"Pair", "two of one rank", "9♠\u00a09♦\u00a0A♣\u00a07♥\u00a03♠"},
		{"High card", "anything else", "A♦\u00a0Q♠\u00a09♥\u00a05♣\u00a03♦"},
	}},
	{Heading: "Betting", Opening: "Only players who"},
	{Heading: "Moves and deadlines", Opening: "The moves are"},
	{Heading: "The showdown", Opening: "At the showdown"},
	{Heading: "The end of the game", Opening: "The game ends"},
}

var aboutBots = map[string]string{
	"odds": "Deals out the rest of the hand 300 times to estimate its share of the pot. It bets more the further ahead it is, " +
		"and calls when the pot repays the price. It never bluffs.",
}
