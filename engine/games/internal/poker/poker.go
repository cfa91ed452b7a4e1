// Package poker is what the poker games share, whether they use dice or cards:
// their options and labels, the public part of a view, and its words and picture.
package poker

import (
	"github.com/parlor/parlor/engine"
)

// MaxChips is the largest starting stack, ante or blind.
const MaxChips = 1_000_000

// Options returns the settings that every poker game has, with these defaults.
func Options(chips, hands int) map[string]engine.Option {
	return map[string]engine.Option{
		"chips": {Default: chips, Min: 1, Max: MaxChips, Description: "Chips that each seat starts with."},
		"hands": {Default: hands, Min: 1, Max: 200, Description: "Hands to play, unless one seat wins every chip sooner."},
	}
}

// Scoring says what a poker game's score means.
const Scoring = "Chips held when the game ends."

// Score is the kind of score that a poker game has.
var Score = engine.ScoreKind{Unit: "chips", ZeroSum: true}
