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

// Checks is what the suite needs to know about one game. It watches the game's
// rolls and simultaneous choices, and takes each for a secret unless told here.
type Checks struct {
	// Options lists the settings to play with; none means the defaults. The
	// first makes the golden playthrough, so it should be short. One should be
	// long, to show that the snapshot does not grow.
	Options []map[string]int

	// KnownRolls returns the rolls that the rules let a seat, or a Spectator,
	// know after these steps, as labels or as patterns for path.Match. Work it
	// out from the steps, which hide nothing, and not from the game's views.
	KnownRolls func(steps []engine.Step, viewer int) []string

	// HiddenRolls is an older form of KnownRolls. It returns the labels that
	// only this seat may know, and so leaves open any that it forgets.
	HiddenRolls func(steps []engine.Step, seat int) []string

	// Reveals lists the kinds of step, announced or told, by which the rules let
	// out part of a secret, such as who died in the night. Only after one of
	// them has differed may two games with different secrets look different. It
	// also lists the open actions that only some hidden rolls allow.
	Reveals []string

	// OpenChoices lists the actions that are rightly not Secret, though several
	// seats choose at once.
	OpenChoices []string

	// HidesNothing declares that every roll and every choice is public.
	HidesNothing bool

	// Invariant is the game's own law, asked of every view of every position.
	Invariant func(view *engine.View) error
}

const gamesPerTable = 3

// rules are the subtests of Run, in order.
var rules = []struct {
	name  string
	check func([]*playthrough) error
}{
	{"ListedActionsAndNoOthersAreAccepted", eachPosition(checkActions)},
	{"AMissedDeadlinePlaysTheDefault", eachPosition(checkDefault)},
	{"NewChoicesOpenANewTurn", eachPosition(checkTurn)},
	{"NamesDoNotCollide", eachPosition(checkNames)},
	{"HouseBotsChooseLegalActions", eachPosition(checkBots)},
	{"TheSnapshotStaysSmall", eachPosition(checkSize)},
	{"AReloadedSessionPlaysTheSame", eachPosition(checkReload)},
	{"TheGameKeepsItsOwnLaw", eachPosition(checkInvariant)},
	{"TheScoreIsOfItsDeclaredKind", checkScores},
	{"AllChanceComesFromTheTable", eachGame(checkChance)},
	{"WhatIsHiddenIsDeclared", checkDeclared},
	{"SecretChoicesStaySecret", eachPosition(checkSecretChoice)},
	{"NotesAndWhispersStaySecret", eachGame(checkPrivateWords)},
	{"HiddenRollsStaySecret", eachGame(checkHiddenRolls)},
	{"TheTranscriptOnlyGrows", eachGame(checkTranscriptGrows)},
	{"TheReplayDrawsEveryFrame", eachGame(checkReplay)},
	{"AReviewGradesTheLegalActions", eachGame(checkReview)},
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
			if err := rule.check(played); err != nil {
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
	if err := (engine.Catalog{game}).Check(); err != nil {
		return nil, err
	}
	info := game.Info()
	for _, options := range checks.Options {
		for seats := info.MinSeats; seats <= info.MaxSeats; seats++ {
			// A game's cost grows with the square of its seats.
			games := 1
			if seats == info.MinSeats || seats == info.TableSize() {
				games = gamesPerTable
			}
			for range games {
				played = append(played, newPlaythrough(game, checks, seats, options, len(played)))
			}
		}
	}
	return played, eachGame((*playthrough).play)(played)
}

// eachGame runs a check on every playthrough. It stops at the first failure or panic, and
// says which game that was in.
func eachGame(check func(*playthrough) error) func([]*playthrough) error {
	return func(played []*playthrough) (err error) {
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
}

// eachPosition runs a check on every position of every playthrough.
func eachPosition(check func(p *playthrough, moves int) error) func([]*playthrough) error {
	return eachGame(func(p *playthrough) error {
		for moves := range p.positions {
			if err := check(p, moves); err != nil {
				return fmt.Errorf("after %d moves: %w", moves, err)
			}
		}
		return nil
	})
}
