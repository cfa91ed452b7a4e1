package dicepoker

import (
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Draw pictures a view. Like Describe, it reads nothing else.
func (g *Game) Draw(view *engine.View) *engine.Scene {
	state, err := engine.StateAs[View](view)
	if err != nil {
		return nil
	}
	scene := state.Scene(view.Options["hands"], g.phaseNamed(state.Phase).Title)
	for i := range state.Players {
		scene.Places = append(scene.Places, g.place(&state.Players[i], state.Button))
	}
	if last := state.LastHand; last != nil && last.Hand == state.Hand {
		poker.DrawResult(scene, last.Pots, len(last.Shown) > 0)
	}
	return scene
}

func (g *Game) place(p *Player, button int) engine.Place {
	place := p.Place(button)
	known := p.Known()
	for i := range p.Dice {
		place.Dice = append(place.Dice, engine.Die{Value: known[i], Sides: g.Faces, Public: slices.Contains(p.Revealed, i+1)})
	}
	if !slices.Contains(known[:], 0) {
		t := text{game: g}
		t.rank(known)
		place.Caption = t.String()
	}
	return place
}
