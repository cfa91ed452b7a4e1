package poker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// Banker makes the game that embeds it an engine.Banker.
type Banker struct{}

// StartingChips returns the stack with which every seat begins.
func (Banker) StartingChips(options map[string]int) int { return options["chips"] }

// Payout reads a step that ends a hand, and returns nil for any other.
func (Banker) Payout(step engine.Step) *engine.Payout {
	if step.Kind != KindHand {
		return nil
	}
	facts, ok := engine.FactsAs[struct {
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
