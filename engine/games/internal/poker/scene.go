package poker

import (
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// Scene returns a picture of the table that has no places yet.
func (s Summary) Scene(hands int, phaseTitle string) *engine.Scene {
	return &engine.Scene{
		Chapter: s.Hand,
		Title:   "Hand " + strconv.Itoa(s.Hand) + " of " + strconv.Itoa(hands),
		Phase:   phaseTitle,
		Pot:     new(s.Pot),
	}
}

const allInStatus = "all-in"

// Place pictures the player's chips.
func (p Player) Place(button int) engine.Place {
	place := engine.Place{Chips: new(p.Chips), Bet: p.Bet, Button: button == p.Seat, Idle: !p.InHand()}
	switch {
	case place.Idle:
		place.Status = p.Status
	case p.Status == AllIn:
		place.Status = allInStatus
	}
	return place
}

// DrawResult turns the picture of a hand into one of how it ended.
func DrawResult(scene *engine.Scene, pots []betting.Pot, showdown bool) {
	scene.Settled, scene.Phase, scene.Pot = true, "Won without a showdown", new(0)
	if showdown {
		scene.Phase = "Showdown"
	}
	for i := range scene.Places {
		if place := &scene.Places[i]; place.Status == allInStatus {
			place.Status = ""
		}
	}
	for _, pot := range pots {
		*scene.Pot += pot.Amount
		for _, seat := range pot.Winners {
			scene.Places[seat-1].Winner = true
		}
	}
}
