package poker

import (
	"encoding/json"

	"github.com/parlor/parlor/engine"
)

// KindHand is the kind of step that ends a hand. Its facts include the hand's
// number, its pots, and every seat's chips afterwards.
const KindHand = "hand"

// Facts decodes the fields of a step that the game announced. It returns the zero
// value and false if they are missing or damaged.
func Facts[T any](step engine.Step) (facts T, ok bool) {
	if json.Unmarshal(step.Facts, &facts) != nil {
		return *new(T), false
	}
	return facts, true
}
