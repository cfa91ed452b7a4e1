// Package dicepokertest tells gametest about the dice games. It works from the
// JSON that players get, and shares no code with the games.
package dicepokertest

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

// Checks returns a dice game's checks, to be played with these sets of options.
func Checks(options ...map[string]int) gametest.Checks {
	return gametest.Checks{Options: options, HiddenRolls: hiddenRolls, Invariant: conserveChips}
}

// showing is the facts of a step that may turn dice face up.
type showing struct {
	Picks []struct{ Seat, Die int }
	Shown []struct{ Seat int }
}

// hiddenRolls follows a seat's dice through the steps. A die stays secret for
// ever unless it is revealed, or is in the cup at a showdown.
func hiddenRolls(steps []engine.Step, seat int) (hidden []string) {
	hand := 0
	var cup [3]string
	roll := func(position int, name string) {
		cup[position-1] = fmt.Sprintf("h%d/s%d/%s", hand, seat, name)
		hidden = append(hidden, cup[position-1])
	}
	show := func(labels ...string) {
		hidden = slices.DeleteFunc(hidden, func(label string) bool { return slices.Contains(labels, label) })
	}
	for i, step := range steps {
		if step.Kind == engine.KindMove && step.Seat == seat && step.Action.Name == "reroll" {
			roll(step.Action.Args["die"], "reroll")
		}
		facts := showingOf(step)
		for _, pick := range facts.Picks {
			if pick.Seat == seat {
				show(cup[pick.Die-1])
			}
		}
		if slices.Contains(facts.Shown, struct{ Seat int }{seat}) {
			show(cup[:]...)
		}
		isLast := i+1 < len(steps) && steps[i+1].Kind == engine.KindEnd
		if step.Kind == engine.KindStart || (step.Kind == "hand" && !isLast) {
			hand++
			roll(1, "d1")
			roll(2, "d2")
			roll(3, "d3")
		}
	}
	return hidden
}

func showingOf(step engine.Step) (facts showing) {
	if step.Kind == "revealed" || step.Kind == "hand" {
		if err := json.Unmarshal(step.Facts, &facts); err != nil {
			panic(err)
		}
	}
	return facts
}

// conserveChips wants every chip in a stack or the pot, and at the end in a score.
func conserveChips(view *engine.View) error {
	state, err := engine.StateAs[struct {
		Pot     int
		Players []struct{ Chips int }
	}](view)
	if err != nil {
		return err
	}
	total := state.Pot
	for i, player := range state.Players {
		total += player.Chips
		if score := view.Seats[i].Score; player.Chips < 0 || (score != nil && (*score != player.Chips || state.Pot != 0)) {
			return fmt.Errorf("seat %d has %d chips, which is negative or not all its score", i+1, player.Chips)
		}
	}
	if want := len(view.Seats) * view.Options["chips"]; total != want {
		return fmt.Errorf("the table has %d chips, and began with %d", total, want)
	}
	return nil
}
