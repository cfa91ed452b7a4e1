package engine_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

func TestEachLabelTakesTheKthLowestCardLeft(t *testing.T) {
	labels := []string{"a", "b", "c", "d", "e"}
	for seed := range 200 {
		table := &engine.Table{Seed: strconv.Itoa(seed), Fixed: map[string]int{"d": 3}}
		cards := table.Deal(6, labels...)
		for i, label := range labels {
			// Counted apart from Deal: the cards that neither "d" nor an earlier label has.
			var left []int
			for card := 1; card <= 6; card++ {
				if card != 3 && !slices.Contains(cards[:i], card) {
					left = append(left, card)
				}
			}
			want := 3
			if label != "d" {
				want = left[dice.Roll(table.Seed, label, len(left))-1]
			}
			if cards[i] != want {
				t.Fatalf("seed %d: %s has card %d of %v, want %d", seed, label, cards[i], cards, want)
			}
		}
	}
}
