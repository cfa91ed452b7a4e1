// Package poker is what the poker games share, whether they use dice or cards:
// their options and labels, the public part of a view, and its words and picture.
package poker

import (
	"encoding/json"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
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

// KindHand is the kind of step that ends a hand. Its facts include the hand's
// number, its pots, and every seat's chips afterwards.
const KindHand = "hand"

// Bank makes the game that embeds it an engine.Banker.
type Bank struct{}

// StartingChips returns the stack with which every seat begins.
func (Bank) StartingChips(options map[string]int) int { return options["chips"] }

// Payout reads a step that ends a hand, and returns nil for any other.
func (Bank) Payout(step engine.Step) *engine.Payout {
	if step.Kind != KindHand {
		return nil
	}
	facts, ok := Facts[struct {
		Hand  int
		Chips []int
		Pots  []betting.Pot
	}](step)
	if !ok || facts.Hand == 0 {
		return nil
	}
	payout := &engine.Payout{Hand: facts.Hand, Chips: facts.Chips}
	for _, pot := range facts.Pots {
		payout.Winners = append(payout.Winners, pot.Winners...)
	}
	return payout
}

// Facts decodes the fields of a step that the game announced.
func Facts[T any](step engine.Step) (facts T, ok bool) {
	err := json.Unmarshal(step.Facts, &facts)
	return facts, err == nil
}
