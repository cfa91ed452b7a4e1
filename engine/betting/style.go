package betting

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

// The styles of a betting move, by the share of all hands that the player's beats.
const (
	Bluff    = "bluff"     // A bet or raise with a hand that beats under half.
	ValueBet = "value_bet" // A bet or raise with one that beats 65% or more.
	SlowPlay = "slow_play" // A check or call, in place of a bet or raise, with one that beats 85% or more.
)

const (
	weakBelow      = 0.5
	goodFrom       = 0.65
	veryStrongFrom = 0.85
)

// StyleOf returns Bluff, ValueBet or SlowPlay for an action that was taken from these
// choices, or "" if it is none of them. The strength is that of the player's hand, as an
// engine.Appraiser gives it.
func StyleOf(action string, choices []engine.Choice, strength float64) string {
	isWager := func(name string) bool { return name == Bet || name == Raise }
	couldWager := slices.ContainsFunc(choices, func(c engine.Choice) bool { return isWager(c.Name) })
	switch {
	case isWager(action) && strength < weakBelow:
		return Bluff
	case isWager(action) && strength >= goodFrom:
		return ValueBet
	case (action == Check || action == Call) && couldWager && strength >= veryStrongFrom:
		return SlowPlay
	}
	return ""
}
