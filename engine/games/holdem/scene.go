package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Draw pictures a view. Like Describe, it reads nothing else.
func (*game) Draw(view *engine.View) *engine.Scene {
	at, err := engine.StateAs[position](view)
	if err != nil {
		return nil
	}
	scene := at.Scene(view.Options["hands"], streetNamed(at.Phase).title)
	scene.Board = drawCards(at.Board, true)
	for _, p := range at.Players {
		place := p.Place(at.Button)
		place.Cards = drawCards(p.Cards, len(p.Revealed) > 0)
		if isSeen(p.Cards) {
			place.Caption = handValue(p.Cards, at.Board).String()
		}
		scene.Places = append(scene.Places, place)
	}
	if last := at.LastHand; last.ends(at.Hand) {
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
