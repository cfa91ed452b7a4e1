package web

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// phrase is a part of a sentence: a seat, or else some words.
type phrase struct {
	Who   *engine.Seat
	Words string
}

// nameFence is a control character, and so is in no name and no JSON.
const nameFence = "\x00"

// phrases narrates a step, split at each player's name so that a page can mark the name up.
// The game is given each seat's index, between fences, in place of its name.
func phrases(game engine.Game, view *engine.View, step engine.Step) (parts []phrase) {
	standIns := make([]string, len(view.Seats))
	for i := range standIns {
		standIns[i] = nameFence + strconv.Itoa(i) + nameFence
	}
	for i, words := range strings.Split(engine.Narrate(game, step, standIns), nameFence) {
		if index, err := strconv.Atoi(words); i%2 == 1 && err == nil {
			parts = append(parts, phrase{Who: &view.Seats[index]})
		} else {
			parts = append(parts, phrase{Words: words})
		}
	}
	return parts
}
