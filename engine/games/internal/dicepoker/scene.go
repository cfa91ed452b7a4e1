package dicepoker

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

// Draw pictures a view. Like Describe, it reads nothing else.
func (g *Game) Draw(view *engine.View) *engine.Scene {
	state, err := engine.StateAs[View](view)
	if err != nil {
		return nil
	}
	scene := &engine.Scene{
		Chapter: state.Hand,
		Title:   "Hand " + strconv.Itoa(state.Hand) + " of " + strconv.Itoa(view.Options["hands"]),
		Phase:   g.phaseNamed(state.Phase).Title,
		Pot:     &state.Pot,
		Settled: state.LastHand != nil && state.LastHand.Hand == state.Hand,
	}
	for i := range state.Players {
		scene.Places = append(scene.Places, g.place(state, &state.Players[i], scene.Settled))
	}
	if scene.Settled {
		scene.Phase, scene.Pot = "Showdown", new(0)
		if len(state.LastHand.Shown) == 0 {
			scene.Phase = "Won without a showdown"
		}
		for _, pot := range state.LastHand.Pots {
			*scene.Pot += pot.Amount
			for _, seat := range pot.Winners {
				scene.Places[seat-1].Winner = true
			}
		}
	}
	return scene
}

func (g *Game) place(state *View, p *Player, settled bool) engine.Place {
	place := engine.Place{Chips: &p.Chips, Bet: p.Bet, Button: state.Button == p.Seat, Idle: !p.Contending()}
	switch {
	case place.Idle:
		place.Status = p.Status
	case p.Status == AllIn && !settled:
		place.Status = "all-in"
	}
	known := p.Known()
	for i := range p.Dice {
		place.Dice = append(place.Dice, engine.Die{Value: known[i], Sides: g.Faces, Public: slices.Contains(p.Revealed, i+1)})
	}
	if !slices.Contains(known[:], 0) {
		t := text{game: g}
		t.worth(known)
		place.Caption = t.String()
	}
	return place
}

// Narrate puts a move, or one of the game's own steps, into words.
func (g *Game) Narrate(step engine.Step, names []string) string {
	t := text{game: g, names: names}
	switch step.Kind {
	case engine.KindMove:
		args := step.Action.Args
		t.move(Move{Action: step.Action.Name, Amount: args[engine.Amount], Die: args[Die]})
		return t.String()[1:]
	case "hand":
		if result, ok := Facts[Result](step); ok {
			t.result(&result)
		}
		return t.String()
	}
	if g.NarrateOwn == nil {
		return ""
	}
	return g.NarrateOwn(step, names)
}

// Facts decodes the fields of a step that the game announced.
func Facts[T any](step engine.Step) (facts T, ok bool) {
	err := json.Unmarshal(step.Facts, &facts)
	return facts, err == nil
}
