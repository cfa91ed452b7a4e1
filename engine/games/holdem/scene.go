package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Draw pictures a view. Like Describe, it reads nothing else.
func (*game) Draw(view *engine.View) *engine.Scene {
	pos, err := engine.StateAs[position](view)
	if err != nil {
		return nil
	}
	scene := pos.Scene(view.Options["hands"], streetNamed(pos.Phase).title)
	scene.Board = drawCards(pos.Board, true)
	for _, p := range pos.Players {
		place := p.Place(pos.Button)
		place.Cards = drawCards(p.Cards, len(p.Revealed) > 0)
		if allSeen(p.Cards) {
			place.Caption = handValue(p.Cards, pos.Board).String()
		}
		scene.Places = append(scene.Places, place)
	}
	if last := pos.LastHand; last.isOfHand(pos.Hand) {
		poker.DrawResult(scene, last.Pots, len(last.Shown) > 0)
	}
	return scene
}

func drawCards(cards []card, public bool) (drawn []engine.Card) {
	for _, c := range cards {
		drawn = append(drawn, engine.Card{Name: c.String(), Public: public})
	}
	return drawn
}
