package holdem

import (
	"fmt"
	"slices"
	"strings"
)

const (
	deckSize  = 52
	boardSize = 5
	holeSize  = 2

	rankLetters = "23456789TJQKA"
	suitLetters = "cdhs"
)

// card is a card's number, from 1 for 2c to 52 for As. In JSON it is the card's
// name, or null if it is unseen.
type card int

const unseen card = 0

// rank counts from 0 for a two, and suit from 0 for clubs.
func (c card) rank() int { return int(c-1) / len(suitLetters) }
func (c card) suit() int { return int(c-1) % len(suitLetters) }

// String returns a name such as "Td", or "" for an unseen card.
func (c card) String() string {
	if c == unseen {
		return ""
	}
	return string([]byte{rankLetters[c.rank()], suitLetters[c.suit()]})
}

// MarshalJSON writes the card's name.
func (c card) MarshalJSON() ([]byte, error) {
	if c == unseen {
		return []byte("null"), nil
	}
	return []byte(`"` + c.String() + `"`), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *card) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*c = unseen
		return nil
	}
	if len(data) == len(`"As"`) && data[0] == '"' {
		rank, suit := strings.IndexByte(rankLetters, data[1]), strings.IndexByte(suitLetters, data[2])
		if rank >= 0 && suit >= 0 {
			*c = card(rank*len(suitLetters) + suit + 1)
			return nil
		}
	}
	return fmt.Errorf("%.20q is not a card", data)
}

// allSeen reports whether there are cards, and the viewer can see them all.
func allSeen(cards []card) bool { return len(cards) > 0 && !slices.Contains(cards, unseen) }

// cardSet has 16 bits for each suit, of which the low 13 are its ranks.
type cardSet uint64

// setOf returns the set of these cards, without any that are unseen.
func setOf(cards ...card) (set cardSet) {
	for _, c := range cards {
		if c != unseen {
			set |= 1 << (16*c.suit() + c.rank())
		}
	}
	return set
}

// remaining returns each card of the deck that is not in the set, as a set of one.
func (s cardSet) remaining() []cardSet {
	left := make([]cardSet, 0, deckSize)
	for c := card(1); c <= deckSize; c++ {
		if one := setOf(c); s&one == 0 {
			left = append(left, one)
		}
	}
	return left
}

// lowest keeps only the set's lowest bit.
func (s cardSet) lowest() cardSet { return s & -s }
