package liarsdice

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, New(), gametest.Checks{
		Options:    []map[string]int{{"dice": 2}, {"dice": 1, "wild_ones": 0}},
		KnownRolls: ownCupsAndChallengedRounds,
		Invariant:  eachRoundCostsOneDie,
	})
}

func ownCupsAndChallengedRounds(steps []engine.Step, viewer int) []string {
	known := []string{fmt.Sprintf("h*/s%d/d*", viewer)}
	for _, step := range steps {
		if step.Action != nil && step.Action.Name == "challenge" {
			known = append(known, fmt.Sprintf("h%d/s*/d*", len(known)))
		}
	}
	return known
}

func eachRoundCostsOneDie(seen *engine.View) error {
	v, lost := seen.State.(*view), 0
	if v.LastRound != nil {
		lost = v.LastRound.Round
	}
	if want := len(seen.Seats)*seen.Options["dice"] - lost; v.DiceInPlay != want {
		return fmt.Errorf("%d dice are in play after %d rounds, want %d", v.DiceInPlay, lost, want)
	}
	return nil
}
