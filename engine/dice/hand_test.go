package dice_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine/dice"
)

// oracle spells the rules out another way: a name, and a list to compare in order.
func oracle(hand dice.Hand, totalFirst bool) (string, []int) {
	d := slices.Sorted(slices.Values(hand[:]))
	switch {
	case d[0] == d[1] && d[1] == d[2]:
		return "triple", []int{4, d[2]}
	case d[0]+1 == d[1] && d[1]+1 == d[2]:
		return "straight", []int{3, d[2]}
	case d[0] == d[1]:
		return "pair", []int{2, d[0], d[2]}
	case d[1] == d[2]:
		return "pair", []int{2, d[2], d[0]}
	case totalFirst:
		return "high dice", []int{1, d[0] + d[1] + d[2], d[2], d[1], d[0]}
	}
	return "high dice", []int{1, d[2], d[1], d[0]}
}

func wantOrder(t *testing.T, sides int, order dice.Order, wantCounts map[string]int) {
	t.Helper()
	var hands []dice.Hand
	var keys [][]int
	counts := map[string]int{}
	for i := range sides * sides * sides {
		hand := dice.Hand{i%sides + 1, i/sides%sides + 1, i/sides/sides + 1}
		name, key := oracle(hand, order == dice.ByTotal)
		if got := hand.Rank().String(); got != name {
			t.Fatalf("%v is ranked %s, want %s", hand, got, name)
		}
		counts[name]++
		hands, keys = append(hands, hand), append(keys, key)
	}
	if !maps.Equal(counts, wantCounts) {
		t.Errorf("counted %v, want %v", counts, wantCounts)
	}
	for i, a := range hands {
		for j, b := range hands[:i] {
			if got, want := cmp.Compare(order.Strength(a), order.Strength(b)), slices.Compare(keys[i], keys[j]); got != want {
				t.Fatalf("%v against %v compares as %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestAll216SixSidedRollsAreInOrder(t *testing.T) {
	wantOrder(t, 6, dice.ByTotal, map[string]int{"triple": 6, "straight": 24, "pair": 90, "high dice": 96})
}

func TestAll1728TwelveSidedRollsAreInOrder(t *testing.T) {
	wantOrder(t, 12, dice.ByHighest, map[string]int{"triple": 12, "straight": 60, "pair": 396, "high dice": 1260})
}
