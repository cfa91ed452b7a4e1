package web

import (
	"net/http"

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
	history, err := s.arena.History(r.Context(), r.PathValue("id"), "")
	if err != nil {
		return err
	}
	game, view := history.Game, history.View
	return s.render(w, r, page{
		Template: "play", Title: sessionTitle(game, view), Description: preview(game, view),
		Style: "play.css", Script: "play.js", Data: playPage{View: view, Game: game.Info(), Seating: s.seatingOf(view), PromisesReview: promisesReview(game, view)},
	})
}
