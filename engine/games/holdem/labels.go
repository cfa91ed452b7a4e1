package holdem

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Sides returns the size of the deck for a card's label, and otherwise 0.
func (*game) Sides(label string, seats int, options map[string]int) int {
	rest, inHand := poker.CutNumber(label, "h", options["hands"])
	afterBoard, onBoard := poker.CutNumber(rest, "/b", boardSize)
	hole, ofSeat := poker.CutNumber(rest, "/s", seats)
	if inHand && (onBoard && afterBoard == "" || ofSeat && (hole == "/c1" || hole == "/c2")) {
		return deckSize
	}
	return 0
}

// Deck returns the hand that a card's label belongs to, since each hand has a deck of its own.
func (*game) Deck(label string) string {
	hand, _, _ := strings.Cut(label, "/")
	return hand
}

// labels lists a hand's cards in the order in which they are drawn.
func labels(hand, seats int) []string {
	all := make([]string, 0, boardSize+holeSize*seats)
	for i := range boardSize {
		all = append(all, boardLabel(hand, i))
	}
	for seat := 1; seat <= seats; seat++ {
		all = append(all, holeLabel(hand, seat, 0), holeLabel(hand, seat, 1))
	}
	return all
}

func boardLabel(hand, index int) string {
	return "h" + strconv.Itoa(hand) + "/b" + strconv.Itoa(index+1)
}

func holeLabel(hand, seat, index int) string {
	return poker.Label("h", hand, seat, "/c"+strconv.Itoa(index+1))
}
