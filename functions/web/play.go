package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/parlor/parlor/engine"
)

type playPage struct {
	View *engine.View
	Game engine.Info

	Seating        seating
	PromisesReview bool
}

// play serves the same page to everyone. Its script holds the token, and fills
// in all that belongs to the seat.
func (s *Site) play(w http.ResponseWriter, r *http.Request) error {
	game, view, err := s.lookUp(r, "")
	if err != nil {
		return err
	}
	return s.render(w, r, page{
		Template: "play", Title: title(game, view),
		Style: "play.css", Script: "play.js", Data: playPage{View: view, Game: game.Info(), Seating: s.seatingOf(view), PromisesReview: promisesReview(game, view)},
	})
}

// namedSeats finds the choices whose one argument is a seat, by whether the game
// narrates them with that seat's name. It returns a JSON object from each such
// choice's own JSON to the seat, or "" if there are none.
func namedSeats(game engine.Game, view *engine.View) string {
	named := map[string]int{}
	for _, choice := range view.LegalActions {
		if len(choice.Args) != 1 || len(choice.Ranged()) > 0 {
			continue
		}
		value := slices.Collect(maps.Values(choice.Args))[0]
		words := phrases(game, view, engine.Step{Kind: engine.KindMove, Seat: *view.You, Action: &choice.Action})
		if slices.ContainsFunc(words, func(part phrase) bool { return part.Who != nil && part.Who.Seat == value }) {
			key, _ := choice.MarshalJSON() // It cannot fail.
			named[string(key)] = value
		}
	}
	if len(named) == 0 {
		return ""
	}
	object, _ := json.Marshal(named) // Nor can this.
	return string(object)
}
