package solver

import (
	"cmp"
	"slices"
	"sync"

	"github.com/parlor/parlor/engine/dice"
)

const (
	faces = 6

	// rollCount is how many hands there are, once their dice are sorted. No two are equally strong.
	rollCount = 56
)

// byRoll has a number for each sorted roll, weakest first.
type byRoll [rollCount]float64

func (v *byRoll) sum() (total float64) {
	for _, x := range v {
		total += x
	}
	return total
}

func (v *byRoll) dot(other *byRoll) (total float64) {
	for roll, x := range v {
		total += x * other[roll]
	}
	return total
}

// add adds other, times a factor.
func (v *byRoll) add(other *byRoll, factor float64) {
	for roll := range v {
		v[roll] += other[roll] * factor
	}
}

// rollTable numbers the sorted rolls.
type rollTable struct {
	dice    []dice.Hand // Highest die first.
	numbers [faces + 1][faces + 1][faces + 1]uint8

	// rerolled has, for each roll, die and new face, the roll that results.
	rerolled [rollCount][3][faces]uint8
}

var rolls = sync.OnceValue(func() *rollTable {
	t := &rollTable{}
	for high := 1; high <= faces; high++ {
		for middle := 1; middle <= high; middle++ {
			for low := 1; low <= middle; low++ {
				t.dice = append(t.dice, dice.Hand{high, middle, low})
			}
		}
	}
	slices.SortFunc(t.dice, func(a, b dice.Hand) int { return cmp.Compare(dice.ByTotal.Strength(a), dice.ByTotal.Strength(b)) })
	for roll, hand := range t.dice {
		t.numbers[hand[0]][hand[1]][hand[2]] = uint8(roll)
	}
	for roll, hand := range t.dice {
		for die := range hand {
			for face := range faces {
				after := hand
				after[die] = face + 1
				t.rerolled[roll][die][face] = t.number(after)
			}
		}
	}
	return t
})

func (t *rollTable) number(hand dice.Hand) uint8 {
	high, middle, low := hand.Descending()
	return t.numbers[high][middle][low]
}

// chances returns how likely each roll is, once the dice that are 0 have been rolled.
func (t *rollTable) chances(known dice.Hand) *byRoll {
	chances := &byRoll{}
	unknown := slices.Index(known[:], 0)
	if unknown < 0 {
		chances[t.number(known)] = 1
		return chances
	}
	for known[unknown] = 1; known[unknown] <= faces; known[unknown]++ {
		chances.add(t.chances(known), 1.0/faces)
	}
	return chances
}

// dealt is how likely each roll is in a new hand.
var dealt = sync.OnceValue(func() *byRoll { return rolls().chances(dice.Hand{}) })
