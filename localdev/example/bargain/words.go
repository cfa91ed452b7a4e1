package bargain

import (
	"encoding/json"
	"fmt"

	"github.com/parlor/parlor/engine"
)

// Describe is what a model reads of a position.
func (Game) Describe(view *engine.View) string {
	s, err := engine.StateAs[state](view)
	if err != nil {
		return err.Error()
	}
	text := fmt.Sprintf("The pool: %v. Offers left: %d.", s.Pool, s.OffersLeft)
	for i, values := range s.Values {
		if s.hasOffer() {
			text += fmt.Sprintf("\nThe offer gives Seat %d %v.", i+1, s.Shares[i])
		}
		if values != (items{}) {
			text += fmt.Sprintf("\nCoins apiece to Seat %d: %v.", i+1, values)
		}
	}
	return text
}

// Draw is what pages show of a position.
func (Game) Draw(view *engine.View) *engine.Scene {
	s, err := engine.StateAs[state](view)
	if err != nil {
		return nil
	}
	scene := &engine.Scene{Title: fmt.Sprintf("Offers left: %d", s.OffersLeft), Note: "Pool: " + s.Pool.String(), Settled: s.Mover == 0}
	for i, values := range s.Values {
		var place engine.Place
		if s.hasOffer() {
			place.Status = "gets " + s.Shares[i].String()
		}
		if values != (items{}) {
			place.Caption = "Coins apiece: " + values.String()
		}
		scene.Places = append(scene.Places, place)
	}
	return scene
}

// Narrate puts a step into words, for the transcript and the record.
func (Game) Narrate(step engine.Step, names []string) string {
	var end outcome
	switch {
	case step.Kind == "outcome" && json.Unmarshal(step.Facts, &end) == nil:
		return fmt.Sprintf("Coins apiece to %s: %v. To %s: %v.", names[0], end.Values[0], names[1], end.Values[1])
	case step.Kind != engine.KindMove:
		return ""
	case step.Action.Name == "offer":
		return "offers to keep " + itemsOf(step.Action.Args).String()
	case step.Action.Name == "accept":
		return "accepts"
	}
	return "walks away"
}
