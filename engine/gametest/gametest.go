// Package gametest is the suite that every game must pass. It plays seeded
// random games at each size of table, and holds every position to the engine's
// promises.
package gametest

import (
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/parlor/parlor/engine"
)

// Checks is what the suite needs to know about one game.
type Checks struct {
	// Options lists the settings to play with; none means the defaults. The
	// first makes the golden playthrough, so it should be short. One should be
	// long, to show that the snapshot does not grow.
	Options []map[string]int

	// HiddenRolls returns the labels of the rolls that, after these steps, only
	// this seat may know. Work it out from the rules and the steps, which hide
	// nothing, and not from the game's views. An engine.Roller must have it.
	HiddenRolls func(steps []engine.Step, seat int) []string

	// Invariant is the game's own law, asked of every view of every position.
	Invariant func(view *engine.View) error
}

const gamesPerTable = 3

// rules are what every playthrough is held to.
var rules = []struct {
	name  string
	check func(*playthrough) error
}{
	{"ListedActionsAndNoOthersAreAccepted", eachPosition(checkActions)},
	{"AMissedDeadlinePlaysTheDefault", eachPosition(checkDefault)},
	{"NamesDoNotCollide", eachPosition(checkNames)},
	{"HouseBotsChooseLegalActions", eachPosition(checkBots)},
	{"TheSnapshotStaysSmall", eachPosition(checkSize)},
	{"AReloadedSessionPlaysTheSame", eachPosition(checkReload)},
	{"TheGameKeepsItsOwnLaw", eachPosition(checkInvariant)},
	{"SecretChoicesStaySecret", eachPosition(checkSecretChoice)},
	{"NotesAndWhispersStaySecret", checkPrivateWords},
	{"HiddenRollsStaySecret", checkHiddenRolls},
	{"TheTranscriptOnlyGrows", checkTranscriptGrows},
	// This comes last, after the others have played every move that they can.
	{"APositionNeverChanges", eachPosition(checkUnchanged)},
}

// Run tests a game, and compares one playthrough with testdata/<game id>.golden.
// To write that file, run the calling package's tests with -update.
func Run(t *testing.T, game engine.Game, checks Checks) {
	t.Helper()
	if len(checks.Options) == 0 {
		checks.Options = []map[string]int{nil}
	}
	played, err := playAll(game, checks)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			if err := checkAll(played, rule.check); err != nil {
				t.Fatal(err)
			}
		})
	}
	t.Run("Golden", func(t *testing.T) {
		if err := checkGolden(game, checks); err != nil {
			t.Fatal(err)
		}
	})
}

func playAll(game engine.Game, checks Checks) (played []*playthrough, err error) {
	for _, options := range checks.Options {
		for seats := game.Info().MinSeats; seats <= game.Info().MaxSeats; seats++ {
			for range gamesPerTable {
				played = append(played, newPlaythrough(game, checks, seats, options, len(played)))
			}
		}
	}
	return played, checkAll(played, (*playthrough).play)
}

// checkAll stops at the first failure or panic, and says which game it was in.
func checkAll(played []*playthrough, check func(*playthrough) error) (err error) {
	var p *playthrough
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v: panic: %v\n%s", p, cause, debug.Stack())
		}
	}()
	for _, p = range played {
		if err := check(p); err != nil {
			return fmt.Errorf("%v: %w", p, err)
		}
	}
	return nil
}

func eachPosition(check func(p *playthrough, moves int) error) func(*playthrough) error {
	return func(p *playthrough) error {
		for moves := range p.positions {
			if err := check(p, moves); err != nil {
				return fmt.Errorf("after %d moves: %w", moves, err)
			}
		}
		return nil
	}
}
