package solver

import (
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	// samplingSlips is large enough for a sample to meet the moves of poor players.
	samplingSlips = 0.02

	// A situation that comes up less than once in this many samples is played as a broader one is.
	rarestSituation = 10_000

	// approximateStep drops digits that are only the sample's noise, and would not compress.
	approximateStep = parts / 20
)

// Approximate finds a strategy for the hands that are not solved, of which
// there are too many to walk. It runs linear CFR over situations, on samples of
// the table, the stacks and the rivals' moves. It returns a strategy file.
func Approximate(samples int) []byte {
	rng := rand.New(rand.NewPCG(1, 2))
	records, visits := map[string]*record{}, map[string]int{}
	recordOf := func(n *node) (*record, string) {
		name := n.situation()
		if records[name] == nil {
			records[name] = &record{choices: n.choices()}
		}
		return records[name], name
	}
	for i := range samples {
		t, root := float64(i+1), newTree(unsolvedStacks(rng)...)
		w := walk{
			seat: rng.IntN(len(root.Players)), sample: rng,
			rival: func(n *node, held *byRoll) *byChoice {
				r, name := recordOf(n)
				visits[name]++
				return r.play(held, t*t/held.sum(), samplingSlips)
			},
			choose: func(n *node, values *byChoice, _ float64) byRoll {
				r, _ := recordOf(n)
				return r.learn(values, t)
			},
		}
		w.value(root, newHoldings(), 1)
	}
	rows := strategy{}
	rows.keepCommon(records, visits, samples/rarestSituation)
	return rows.encode()
}

// unsolvedStacks draws a table that has a short stack, or many seats, or both.
func unsolvedStacks(rng *rand.Rand) []int {
	stacks := make([]int, 2+rng.IntN(maxSeats-1))
	shortShare := rng.Float64() * rng.Float64()
	for seat := range stacks {
		if stacks[seat] = FullStack; rng.Float64() < shortShare {
			stacks[seat] = 1 + rng.IntN(FullStack-1)
		}
	}
	if len(stacks) <= MaxSolvedSeats {
		stacks[rng.IntN(len(stacks))] = 1 + rng.IntN(FullStack-1)
	}
	return stacks
}

// keepCommon gives a row to each situation with enough visits. It pools the rest
// by dropping their last feature, again and again, down to the broadest.
func (s strategy) keepCommon(records map[string]*record, visits map[string]int, enough int) {
	for len(visits) > 0 {
		pools, pooledVisits := map[string]*record{}, map[string]int{}
		for _, name := range slices.Sorted(maps.Keys(visits)) { // In order, so that the sums round alike each time.
			if visits[name] >= enough || len(name) == broadestSituation {
				s[name] = rowOf(&records[name].taken, approximateStep)
				continue
			}
			broader := name[:len(name)-1]
			if pools[broader] == nil {
				pools[broader] = &record{}
			}
			for choice := range maxChoices {
				pools[broader].taken[choice].add(&records[name].taken[choice], 1)
			}
			pooledVisits[broader] += visits[name]
		}
		records, visits = pools, pooledVisits
	}
}
