package holdem

import "math/bits"

// category is a kind of hand. A higher one beats a lower.
type category int

const (
	highCard category = iota
	pair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
)

func (c category) String() string {
	return [...]string{
		"high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house", "four of a kind", "straight flush",
	}[c]
}

// rankSet has a bit for each rank, with twos lowest. Of two sets of one size,
// the greater number has the better cards.
type rankSet uint16

const (
	rankBits = len(rankLetters)
	allRanks = 1<<rankBits - 1
)

func (r rankSet) size() int { return bits.OnesCount16(uint16(r)) }

// highest returns the top rank of a set that is not empty.
func (r rankSet) highest() int { return bits.Len16(uint16(r)) - 1 }

// top keeps the n highest ranks.
func (r rankSet) top(n int) rankSet {
	for extra := r.size() - n; extra > 0; extra-- {
		r &= r - 1
	}
	return r
}

// straightTop returns the top rank of the best straight in the set, or the empty set if
// there is none.
func (r rankSet) straightTop() rankSet {
	run := r<<1 | r>>(rankBits-1) // An ace also counts below the two.
	run &= run << 1
	run &= run << 2
	run &= run << 1
	return (run >> 1).top(1)
}

// value orders hands: by category, then by the ranks that make it, then by the rest.
type value int

func valueOf(c category, main, rest rankSet) value {
	return value(c)<<(2*rankBits) | value(main)<<rankBits | value(rest)
}

func (v value) parts() (c category, main, rest rankSet) {
	return category(v >> (2 * rankBits)), rankSet(v >> rankBits & allRanks), rankSet(v & allRanks)
}

// value returns the worth of the best five of up to seven cards.
func (s cardSet) value() value {
	// These have the ranks that are held at least once, twice, and so on.
	var once, twice, thrice, fourTimes rankSet
	for ; s != 0; s >>= 16 {
		suit := rankSet(s & allRanks)
		if suit.size() >= 5 {
			// The two other cards cannot make a full house or four of a kind.
			if top := suit.straightTop(); top != 0 {
				return valueOf(straightFlush, top, 0)
			}
			return valueOf(flush, suit.top(5), 0)
		}
		fourTimes |= thrice & suit
		thrice |= twice & suit
		twice |= once & suit
		once |= suit
	}
	switch run := once.straightTop(); {
	case fourTimes != 0:
		return valueOf(fourOfAKind, fourTimes, (once &^ fourTimes).top(1))
	case thrice != 0 && twice.size() > 1:
		three := thrice.top(1)
		return valueOf(fullHouse, three, (twice &^ three).top(1))
	case run != 0:
		return valueOf(straight, run, 0)
	case thrice != 0:
		return valueOf(threeOfAKind, thrice, (once &^ thrice).top(2))
	case twice.size() > 1:
		pairs := twice.top(2)
		return valueOf(twoPair, pairs, (once &^ pairs).top(1))
	case twice != 0:
		return valueOf(pair, twice, (once &^ twice).top(3))
	}
	return valueOf(highCard, once.top(5), 0)
}

// handValue returns what some hole cards make with a board.
func handValue(hole, board []card) value { return (setOf(hole...) | setOf(board...)).value() }

// String says what the hand is, as in "two pair, kings and fours". It leaves out kickers.
func (v value) String() string {
	c, main, rest := v.parts()
	switch c {
	case pair:
		return "pair of " + main.plural()
	case twoPair:
		return "two pair, " + main.plural() + " and " + (main &^ main.top(1)).plural()
	case threeOfAKind, fourOfAKind:
		return c.String() + ", " + main.plural()
	case fullHouse:
		return "full house, three " + main.plural() + " and two " + rest.plural()
	case straight, straightFlush:
		return c.String() + " to the " + main.name()
	case flush:
		return "flush, " + main.name() + " high"
	default:
		return main.name() + " high"
	}
}

// kickers lists, from the highest, the ranks that break ties and that String leaves out.
func (v value) kickers() (letters []string) {
	c, main, rest := v.parts()
	if c == fullHouse {
		return nil
	}
	if c == flush || c == highCard {
		rest = main &^ main.top(1)
	}
	for ; rest != 0; rest &^= rest.top(1) {
		letters = append(letters, string(rankLetters[rest.highest()]))
	}
	return letters
}

// name returns the name of the highest rank in the set.
func (r rankSet) name() string {
	return [...]string{
		"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace",
	}[r.highest()]
}

func (r rankSet) plural() string {
	if name := r.name(); name != "six" {
		return name + "s"
	}
	return "sixes"
}
