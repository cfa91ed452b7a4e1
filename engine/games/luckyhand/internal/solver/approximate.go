package solver

import (
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	// samplingExploration is the share of moves made at random while sampling. It is large
	// enough for a sample to meet the moves of poor players.
	samplingExploration = 0.02

	// A situation that comes up less than once in this many samples is played as a broader one is.
	rarestSituation = 5000

	// approximateStep drops digits that are only the sample's noise, and would not compress.
	approximateStep = wholeChance / 20
)

// approximate finds a strategy for the spots that no solution covers, of which
// there are too many to walk. It runs linear CFR over situations, on samples of
// the table, the stacks and the rivals' moves.
func approximate(samples int) strategy {
	rng := rand.New(rand.NewPCG(1, 2))
	learners, visits := map[string]*learner{}, map[string]int{}
	learnerOf := func(n *node) (*learner, string) {
		name := n.situation()
		if learners[name] == nil {
			learners[name] = &learner{choices: n.choices()}
		}
		return learners[name], name
	}
	for i := range samples {
		t, root := float64(i+1), newTree(unsolvedStacks(rng)...)
		w := walk{
			seat: rng.IntN(len(root.Players)), sample: rng,
			rival: func(n *node, held *byRoll) *byChoice {
				if solved, ok := n.solvedRow(); ok {
					return withExploration(solved.mix(&byChoice{}), n.choices(), samplingExploration)
				}
				r, name := learnerOf(n)
				visits[name]++
				return r.play(held, t*t/held.sum(), samplingExploration)
			},
			choose: func(n *node, values *byChoice, _ float64) byRoll {
				if solved, ok := n.solvedRow(); ok {
					return expected(solved.mix(&byChoice{}), values)
				}
				r, _ := learnerOf(n)
				return r.learn(values, t)
			},
		}
		w.value(root, newHoldings(), 1)
	}
	rows := strategy{}
	rows.keepCommon(learners, visits, samples/rarestSituation)
	return rows
}

// unsolvedStacks draws a table that has no solution.
func unsolvedStacks(rng *rand.Rand) []int {
	stacks := make([]int, []int{2, 3, 3, 3, 4, 4, 5, 5, 6, 6}[rng.IntN(10)])
	shortShare := rng.Float64() * rng.Float64()
	for seat := range stacks {
		if stacks[seat] = FullStack; rng.Float64() < shortShare {
			stacks[seat] = 1 + rng.IntN(FullStack-1)
		}
	}
	if len(stacks) <= MaxSolvedSeats {
		first := rng.IntN(len(stacks))
		for i := range 1 + MaxSolvedSeats - len(stacks) { // One short stack of three, or both of two.
			stacks[(first+i)%len(stacks)] = 1 + rng.IntN(FullStack-1)
		}
	}
	return stacks
}

// keepCommon gives a row to each situation with enough visits. A rarer one is
// played as the average of all that share as much of its name as makes enough.
func (s strategy) keepCommon(learners map[string]*learner, visits map[string]int, enough int) {
	names := slices.Sorted(maps.Keys(learners)) // In order, so that the sums round alike each time.
	shared := map[string]int{}
	for _, name := range names {
		for length := broadestSituation; length <= len(name); length++ {
			shared[name[:length]] += visits[name]
		}
	}
	kept := map[string]*byChoice{}
	for _, name := range names {
		for len(name) > broadestSituation && shared[name] < enough {
			name = name[:len(name)-1]
		}
		kept[name], kept[name[:broadestSituation]] = &byChoice{}, &byChoice{}
	}
	for _, name := range names {
		for length := broadestSituation; length <= len(name); length++ {
			if sum := kept[name[:length]]; sum != nil {
				for choice := range sum {
					sum[choice].add(&learners[name].taken[choice], 1)
				}
			}
		}
	}
	for name, sum := range kept {
		s[name] = rowOf(sum, approximateStep)
	}
}
