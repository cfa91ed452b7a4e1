package holdem

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/parlor/parlor/engine"
)

// Strength returns the share of all other pairs of hole cards that the viewer's
// beat on the board as it stands, with no regard to the cards to come.
func (*game) Strength(view *engine.View) (float64, bool) {
	pos, me, ok := ownSeat(view)
	if !ok {
		return 0, false
	}
	return shareBeaten(setOf(me.Cards...), setOf(pos.Board...)), true
}

// shareBeaten returns the share of all other pairs of hole cards that these beat on a
// board, counting a tie as a half. For speed it tries one card from each group of
// alikeCards.
func shareBeaten(hole, board cardSet) float64 {
	known := board | hole
	mine, groups := known.value(), alikeCards(known, board)
	halves, hands := 0, 0
	compare := func(theirs cardSet, ways int) {
		hands += ways
		halves += ways * (1 + cmp.Compare(mine, (board|theirs).value()))
	}
	for i, first := range groups {
		count := bits.OnesCount64(uint64(first))
		if count > 1 {
			compare(first.lowest()|(first&^first.lowest()).lowest(), count*(count-1)/2)
		}
		for _, second := range groups[:i] {
			compare(first.lowest()|second.lowest(), count*bits.OnesCount64(uint64(second)))
		}
	}
	return float64(halves) / float64(2*hands)
}

// alikeCards groups the cards that are not known, so that those in a group make the same
// hands with the board. Only rank matters, unless the board has enough of a suit for a
// flush.
func alikeCards(known, board cardSet) []cardSet {
	var groups [2 * len(rankLetters)]cardSet
	for c := card(1); c <= deckSize; c++ {
		at := c.rank()
		if rankSet(board>>(16*c.suit())&allRanks).size() >= 5-holeSize {
			at += len(rankLetters)
		}
		groups[at] |= setOf(c) &^ known
	}
	return slices.DeleteFunc(groups[:], func(group cardSet) bool { return group == 0 })
}
