package liarsdice

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

// view is a position as one seat, or a spectator, sees it.
type view struct {
	Round      int      `json:"round"`
	WildOnes   bool     `json:"wild_ones"`
	DiceInPlay int      `json:"dice_in_play"`
	Bid        *bid     `json:"bid" doc:"The bid to beat or challenge, or null before the round's first."`
	Players    []player `json:"players"`
	LastRound  *result  `json:"last_round"`
}

func (s *state) View(seat int) any {
	v := &view{
		Round: s.Round, WildOnes: s.WildOnes, DiceInPlay: s.diceInPlay(),
		Bid: s.Bid, Players: slices.Clone(s.Players), LastRound: s.LastRound,
	}
	for i := range v.Players {
		if i+1 != seat && !v.isSettled() {
			v.Players[i].Dice = nil
		}
	}
	return v
}

// isSettled holds from a challenge until the next roll, while every cup is open.
func (v *view) isSettled() bool { return v.LastRound != nil && v.LastRound.Round == v.Round }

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
