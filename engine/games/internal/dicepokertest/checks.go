// Package dicepokertest tells gametest about the dice games. It works from the
// JSON that players get, and shares no code with the games.
package dicepokertest

import (
	"encoding/json"
	"fmt"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

// Checks returns a dice game's checks, to be played with these sets of options.
func Checks(options ...map[string]int) gametest.Checks {
	return gametest.Checks{Options: options, KnownRolls: knownRolls, Invariant: conserveChips}
}

// showing is the facts of a step that may turn dice face up.
type showing struct {
	Picks []struct{ Seat, Die int }
	Shown []struct{ Seat int }
}

// knownRolls gives a seat its own dice, and everyone the opening rolls and each
// die that was revealed, or was in a cup at a showdown.
func knownRolls(steps []engine.Step, viewer int) []string {
	known := []string{"open/*/*", fmt.Sprintf("h*/s%d/*", viewer)}
	hand, rerolled := 1, map[int]int{}
	show := func(seat, position int) {
		roll := fmt.Sprint("d", position)
		if rerolled[seat] == position {
			roll = "reroll"
		}
		known = append(known, fmt.Sprintf("h%d/s%d/%s", hand, seat, roll))
	}
	for _, step := range steps {
		if step.Kind == engine.KindMove && step.Action.Name == "reroll" {
			rerolled[step.Seat] = step.Action.Args["die"]
		}
		facts := showingOf(step)
		for _, pick := range facts.Picks {
			show(pick.Seat, pick.Die)
		}
		for _, cup := range facts.Shown {
			for position := 1; position <= 3; position++ {
				show(cup.Seat, position)
			}
		}
		if step.Kind == "hand" {
			hand, rerolled = hand+1, map[int]int{}
		}
	}
	return known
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
