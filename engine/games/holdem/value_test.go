package holdem

import (
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/engine/games/internal/script"
)

// eachFive calls f with every way to take five of some cards.
func eachFive(cards []cardSet, taken cardSet, count int, f func(cardSet)) {
	if count == 5 {
		f(taken)
		return
	}
	for i, c := range cards {
		eachFive(cards[i+1:], taken|c, count+1, f)
	}
}

func TestTheFiveCardHandsHaveTheKnownCounts(t *testing.T) {
	hands := map[value]int{}
	eachFive(setOf().remaining(), 0, 0, func(five cardSet) { hands[five.value()]++ })
	type count struct{ Hands, Values int }
	counts := map[string]count{}
	for v, n := range hands {
		c, _, _ := v.parts()
		counts[c.String()] = count{counts[c.String()].Hands + n, counts[c.String()].Values + 1}
	}
	script.Want(t, len(hands), 7462)
	script.Want(t, counts, map[string]count{
		"straight flush": {40, 10}, "four of a kind": {624, 156}, "full house": {3744, 156},
		"flush": {5108, 1277}, "straight": {10200, 10}, "three of a kind": {54912, 858},
		"two pair": {123552, 858}, "pair": {1098240, 2860}, "high card": {1302540, 1277},
	})
}

func TestSixOrSevenCardsAreWorthTheirBestFive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 30000 {
		// A deck of few ranks makes the rare hands common.
		deck := setOf().remaining()[:4*(3+i%11)]
		rng.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
		all, best := cardSet(0), value(0)
		eachFive(deck[:6+i%2], 0, 0, func(five cardSet) { all, best = all|five, max(best, five.value()) })
		if all.value() != best {
			t.Fatalf("the cards %x are valued as %v, and their best five as %v", all, all.value(), best)
		}
	}
}

func TestHandsAreOrderedAndNamedByTheRules(t *testing.T) {
	var below value
	for _, hand := range [][2]string{
		{"7c 5d 4h 3s 2c", "seven high"},
		{"Qc Kd Ah 2s 3c", "ace high"},
		{"2c 2d Ah Ks Qc", "pair of twos"},
		{"3c 3d 6h 4s 2c", "pair of threes"},
		{"3c 3d 6h 5s 2c", "pair of threes"},
		{"Qc Qd Jh Js Ac", "two pair, queens and jacks"},
		{"Kc Kd 2h 2s 3c", "two pair, kings and twos"},
		{"6c 6d 6h 2s 3c", "three of a kind, sixes"},
		{"Ac 2d 3h 4s 5c", "straight to the five"},
		{"6c 2d 3h 4s 5c", "straight to the six"},
		{"Tc Jd Qh Ks Ac", "straight to the ace"},
		{"Ks Qs Js Ts 8s", "flush, king high"},
		{"Ac 2c 3c 4c 6c", "flush, ace high"},
		{"2c 2d 2h As Ac", "full house, three twos and two aces"},
		{"3c 3d 3h 2s 2c", "full house, three threes and two twos"},
		{"2c 2d 2h 2s Ac", "four of a kind, twos"},
		{"Ad 2d 3d 4d 5d", "straight flush to the five"},
		{"Th Jh Qh Kh Ah", "straight flush to the ace"},
	} {
		v := handValue(cardsNamed(t, hand[0]), nil)
		if script.Want(t, v.String(), hand[1]); v <= below {
			t.Errorf("%s does not beat the hand before it", hand[0])
		}
		below = v
	}
}

func TestOnlyACardsNameDecodes(t *testing.T) {
	for _, data := range []string{`""`, `"1s"`, `"Ax"`, `"as"`, `"10s"`, `1234`, `52`} {
		if new(card).UnmarshalJSON([]byte(data)) == nil {
			t.Errorf("%s is taken for a card", data)
		}
	}
}
