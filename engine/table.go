package engine

import (
	"encoding/json"
	"fmt"

	"github.com/parlor/parlor/engine/dice"
)

// Table is what the engine lends a game while it starts or plays a move: the
// settings, the dice and the public record.
type Table struct {
	Seats   int
	Options map[string]int

	// Seed and Fixed decide the rolls. Games call Roll, and leave these to tests.
	Seed  string
	Fixed map[string]int

	// Announced collects the steps that the game has added, without seq or time.
	Announced []Step

	onAnnounce func()
}

// Roll returns the value, from 1 to sides, that the session gives this label.
// The same label always gives the same value.
func (t *Table) Roll(label string, sides int) int {
	if value, ok := t.Fixed[label]; ok {
		return value
	}
	return dice.Roll(t.Seed, label, sides)
}

// Announce adds a step that everyone can see. Facts must encode as a JSON
// object, whose fields become the step's own.
func (t *Table) Announce(kind string, facts any) {
	data, err := json.Marshal(facts)
	if err != nil || data[0] != '{' {
		panic(fmt.Sprintf("the facts of a %q step must encode as a JSON object", kind))
	}
	t.Announced = append(t.Announced, Step{Kind: kind, Facts: data})
	if t.onAnnounce != nil {
		t.onAnnounce()
	}
}
