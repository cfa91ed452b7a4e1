package solver

import (
	_ "embed"
	"sync"
)

// The situations are fitted round the solutions, so those are built in first.
//go:generate go run ./generate solutions
//go:generate go run ./generate situations

var (
	//go:embed strategy/two-seats.gz
	twoSeatsFile string

	//go:embed strategy/two-seats-short.gz
	twoSeatsShortFile string

	//go:embed strategy/three-seats.gz
	threeSeatsFile string

	//go:embed strategy/situations.gz
	situationsFile string
)

// Each file is read on its first use, so that a cold start does not pay for it.
var (
	twoSeats      = sync.OnceValue(func() strategy { return decode(twoSeatsFile) })
	twoSeatsShort = sync.OnceValue(func() strategy { return decode(twoSeatsShortFile) })
	threeSeats    = sync.OnceValue(func() strategy { return decode(threeSeatsFile) })
	situations    = sync.OnceValue(func() strategy { return decode(situationsFile) })
)

func (s stacks) solution() strategy {
	switch s {
	case fullStacks(2):
		return twoSeats()
	case fullStacks(3):
		return threeSeats()
	}
	return twoSeatsShort()
}

// SolutionFiles solves each table that has a solution. It returns the files by name.
func SolutionFiles() map[string][]byte {
	two, short, three := strategy{}, strategy{}, strategy{}
	two.solve(fullStacks(2), 5000, 1)
	for chips := uint8(1); chips < FullStack; chips++ {
		short.solve(stacks{chips, FullStack}, 2000, 2)
		short.solve(stacks{FullStack, chips}, 2000, 2)
	}
	three.solve(fullStacks(3), 1000, 1)
	return map[string][]byte{"two-seats.gz": two.encode(), "two-seats-short.gz": short.encode(), "three-seats.gz": three.encode()}
}

// SituationFiles approximates play at every table that has no solution. It returns the
// files by name.
func SituationFiles() map[string][]byte {
	return map[string][]byte{"situations.gz": approximate(1_500_000).encode()}
}
