package league

import (
	"math/rand/v2"
	"slices"
)

// Schedule has a pattern for each round. The entrants stand in a ring, and a
// pattern gives each seat a distance along it. The round has one table for each
// place in the ring from which to count, so everyone takes every seat once.
type Schedule [][]int

// Table returns the entrants at one table of a round, by seat. Rounds count from 1.
func (s Schedule) Table(round, table, entrants int) []int {
	seats := slices.Clone(s[round-1])
	for i := range seats {
		seats[i] = (seats[i] + table) % entrants
	}
	return seats
}

const (
	// Redraws free the search from a schedule that no one change improves. Large
	// tables in a large field get fewer, since a request waits for this.
	mostRedraws, redrawBudget = 400, 400_000

	seatingsTried = 32
)

// newSchedule searches for patterns in which all pairs meet equally often, or as
// nearly as it can find. The same sizes always give the same schedule.
func newSchedule(entrants, tableSize, rounds int) Schedule {
	rng := rand.New(rand.NewPCG(1, 2))
	meetings, schedule := make(byDistance, entrants), make(Schedule, rounds)
	for round := range schedule {
		schedule[round] = rng.Perm(entrants)[:tableSize]
		meetings.addPattern(schedule[round], 1)
		meetings.improve(schedule[round])
	}
	redraws := min(mostRedraws, redrawBudget/(entrants*tableSize*tableSize))
	for tries := 0; tries < redraws && slices.Max(meetings[1:]) > slices.Min(meetings[1:])+1; tries++ {
		meetings.redraw(schedule, rng)
	}
	follows := make(byDistance, entrants)
	for round, pattern := range schedule {
		schedule[round] = follows.fairestSeating(pattern, rng)
	}
	return schedule
}

// byDistance counts something between two entrants, by how far along the ring the second is.
type byDistance []int

func (d byDistance) between(from, to int) *int { return &d[(to-from+len(d))%len(d)] }

// unevenness returns the sum of the counts' squares, which is least when they are equal.
func (d byDistance) unevenness() (sum int) {
	for _, count := range d {
		sum += count * count
	}
	return sum
}

// addSeat counts, or with -1 uncounts, one seat's meetings with the others. It
// returns how much that adds to the unevenness.
func (d byDistance) addSeat(pattern []int, seat, times int) (growth int) {
	for other, place := range pattern {
		if other == seat {
			continue
		}
		for _, count := range [2]*int{d.between(pattern[seat], place), d.between(place, pattern[seat])} {
			growth += times * (2**count + times)
			*count += times
		}
	}
	return growth
}

func (d byDistance) addPattern(pattern []int, times int) {
	for seat := range pattern {
		d.addSeat(pattern[:seat+1], seat, times)
	}
}

// improve moves each seat of a counted pattern to its best place, until none can do better.
func (d byDistance) improve(pattern []int) {
	for hasMoved := true; hasMoved; {
		hasMoved = false
		for seat, best := range pattern {
			least := -d.addSeat(pattern, seat, -1)
			for place := range d {
				if slices.Contains(pattern, place) {
					continue
				}
				pattern[seat] = place
				if growth := d.addSeat(pattern, seat, 1); growth < least {
					least, best, hasMoved = growth, place, true
				}
				d.addSeat(pattern, seat, -1)
			}
			pattern[seat] = best
			d.addSeat(pattern, seat, 1)
		}
	}
}

// redraw replaces a pattern or two at random, and keeps the result unless it is worse.
func (d byDistance) redraw(schedule Schedule, rng *rand.Rand) {
	before, counts, patterns := d.unevenness(), slices.Clone(d), slices.Clone(schedule)
	rounds := []int{rng.IntN(len(schedule)), rng.IntN(len(schedule))}
	for _, round := range rounds {
		d.addPattern(schedule[round], -1)
		schedule[round] = rng.Perm(len(d))[:len(schedule[round])]
		d.addPattern(schedule[round], 1)
	}
	for _, round := range rounds {
		d.improve(schedule[round])
	}
	if d.unevenness() > before {
		copy(d, counts)
		copy(schedule, patterns)
	}
}

// fairestSeating orders a pattern's seats so that nobody always plays just after
// the same rival, and counts who follows whom.
func (d byDistance) fairestSeating(pattern []int, rng *rand.Rand) (best []int) {
	count := func(seating []int, times int) {
		for seat := range seating[1:] {
			*d.between(seating[seat], seating[seat+1]) += times
		}
	}
	least := 0
	for range seatingsTried {
		rng.Shuffle(len(pattern), func(i, j int) { pattern[i], pattern[j] = pattern[j], pattern[i] })
		if count(pattern, 1); best == nil || d.unevenness() < least {
			best, least = slices.Clone(pattern), d.unevenness()
		}
		count(pattern, -1)
	}
	count(best, 1)
	return best
}
