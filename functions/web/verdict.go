package web

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
)

// mostNamedWinners is as many as a verdict has room for.
const mostNamedWinners = 3

func isFirst(seat engine.Seat) bool { return seat.Rank != nil && *seat.Rank == 1 }

// winnersOf is empty unless the game is finished, and somebody finished behind.
func winnersOf(seats []engine.Seat) []engine.Seat {
	winners := slices.DeleteFunc(slices.Clone(seats), func(seat engine.Seat) bool { return !isFirst(seat) })
	if len(winners) == len(seats) {
		return nil
	}
	return winners
}

// verdict says who won a finished game, as in "Ada wins the game".
func verdict(seats []engine.Seat) []phrase {
	winners := winnersOf(seats)
	switch team := winningTeam(seats); {
	case team != "":
		return []phrase{{Words: "Winning team: " + team}}
	case len(seats) == 1:
		return []phrase{{Words: "The game is over"}}
	case len(winners) == 0:
		return []phrase{{Words: "The game is a draw"}}
	case len(winners) == 1:
		return []phrase{{Who: &winners[0]}, {Words: " wins the game"}}
	case len(winners) > mostNamedWinners:
		return []phrase{{Words: fmt.Sprintf("%d players share the win", len(winners))}}
	}
	var words []phrase
	for i := range winners {
		words = append(words, phrase{Who: &winners[i]}, phrase{Words: ", "})
	}
	words[len(words)-3].Words, words[len(words)-1].Words = " and ", " share the win"
	return words
}
