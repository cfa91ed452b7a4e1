package dice

// Hand is three dice in the positions that they were dealt to.
type Hand [3]int

// Rank is the kind of a hand. A higher rank beats a lower one.
type Rank int

// The ranks, weakest first.
const (
	HighDice Rank = iota
	Pair
	Straight
	Triple
)

// String returns the rank as players read it.
func (r Rank) String() string {
	return [...]string{"high dice", "pair", "straight", "triple"}[r]
}

// Rank returns the kind of the hand. A straight does not wrap around.
func (h Hand) Rank() Rank {
	high, middle, low := h.Descending()
	switch {
	case high == low:
		return Triple
	case high == middle || middle == low:
		return Pair
	case high-low == 2:
		return Straight
	}
	return HighDice
}

// Descending returns the values, highest first. A pair always holds the middle one.
func (h Hand) Descending() (high, middle, low int) {
	high, low = max(h[0], h[1], h[2]), min(h[0], h[1], h[2])
	return high, h[0] + h[1] + h[2] - high - low, low
}

// Order is a way to compare hands. Orders differ only between high dice.
type Order int

const (
	// ByHighest compares high dice by their highest, middle and lowest die.
	ByHighest Order = iota

	// ByTotal compares high dice by their sum, and then as ByHighest does.
	ByTotal
)

// Strength returns a number that is greater for the better of two hands, and
// equal for a full tie. It holds for dice of up to 80 sides.
func (o Order) Strength(h Hand) int {
	high, middle, low := h.Descending()
	rank := h.Rank()
	switch {
	case rank == Pair:
		return pack(rank, middle, high+low-middle, 0)
	case rank == HighDice && o == ByTotal:
		// The total and two of the dice settle the third.
		return pack(rank, high+middle+low, high, middle)
	}
	return pack(rank, high, middle, low)
}

// pack gives each tie-break a byte, the weightiest first.
func pack(rank Rank, first, second, third int) int {
	return int(rank)<<24 | first<<16 | second<<8 | third
}
