package liarsdice

import (
	"strconv"

	"github.com/parlor/parlor/engine"
)

func (*game) Draw(seen *engine.View) *engine.Scene {
	v, err := engine.StateAs[view](seen)
	if err != nil {
		return nil
	}
	scene := &engine.Scene{
		Chapter: v.Round, ChapterName: "round", Title: "Round " + strconv.Itoa(v.Round),
		Phase: "Bidding on " + diceCount(v.DiceInPlay), Note: "No bid yet", Settled: v.isSettled(),
	}
	if v.Bid != nil {
		scene.Note = "Bid: " + v.Bid.String()
	}
	for _, p := range v.Players {
		scene.Places = append(scene.Places, p.place(scene.Settled))
	}
	if r := v.LastRound; scene.Settled {
		scene.Phase = "Challenge"
		scene.Note += ". Found: " + strconv.Itoa(r.Found)
		scene.Places[r.winner()-1].Winner = true
		scene.Places[r.Loser-1].Status = "loses a die"
	}
	return scene
}

func (p player) place(isOpen bool) (place engine.Place) {
	values := p.Dice
	if values == nil {
		values = make([]int, p.DiceLeft)
	}
	for _, value := range values {
		place.Dice = append(place.Dice, engine.Die{Value: value, Sides: faces, Public: isOpen})
	}
	if len(values) == 0 {
		place.Status, place.Idle = "out", true
	} else if p.Bid != nil {
		place.Status = "bid " + p.Bid.String()
	}
	return place
}
