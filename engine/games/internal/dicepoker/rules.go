package dicepoker

import "github.com/parlor/parlor/engine/games/internal/poker"

// These are the paragraphs that both games' rules for players have in common.
const (
	// TableRules covers the deal and the button.
	TableRules = poker.SeatRules + ` A hand begins with each seat paying the ante, or whatever it has if that is less, and receiving three secret dice. They are die 1, die 2 and die 3, and are never sorted. A seat that begins a hand with no chips is out for good. The player on the button's left is first to bet and the button is last, even with two players. Between hands the button passes left to the next seat with chips.`

	// BettingRules covers what fixed-limit and no-limit rounds share.
	BettingRules = `Only players who are in the hand and have chips take part in a betting round, and it needs two of them. If nobody has bet you may check, bet or fold; if somebody has, you may call, raise or fold. ` + poker.RoundRules + ` Chips that nobody matched, in a bet or an ante, are handed back. If everyone else folds, you win the pot without showing your dice.`

	// RankRules is the order of hands, but for how high dice compare, in which the games differ.
	RankRules = `Hands, best first: triple (three alike), straight (three values in a row, in any positions; the top value does not join on to 1), pair, high dice (anything else). Between triples or between straights, the higher top die wins. Between pairs, the higher pair wins, and then the higher odd die.`

	// EndRules covers the showdown, the score and the seed.
	EndRules = `At the showdown all who have not folded show their dice. ` + poker.PotRules + `

` + poker.ScoreRules + `

Folded dice are not shown during the game. But the seed is published when the game ends, and from it anyone can work out every die, folded ones too, unless the session was created with reveal_seed false.`
)
