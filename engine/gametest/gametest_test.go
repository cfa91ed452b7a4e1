package gametest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

// guess is a little game that can be given one fault. Each of two seats has a
// secret die, and for three rounds both pick a number at once.
type guess struct{ fault string }

type guessState struct {
	fault   string
	unsaved int
	Dice    [2]int
	Picks   []int
	Round   int
	Log     string
}

func (g guess) Info() engine.Info {
	bot := func(view *engine.View, _ *rand.Rand) engine.Action {
		if g.fault == "bad bot" {
			return engine.Action{Name: "cheat"}
		}
		return view.LegalActions[0].Action
	}
	return engine.Info{ID: "guess", Title: "Guess", RulesVersion: 1, MinSeats: 2, MaxSeats: 2, Bots: map[string]engine.Bot{"first": bot}}
}

func (g guess) NewState() engine.State              { return &guessState{fault: g.fault} }
func (guess) Describe(view *engine.View) string     { return toJSON(view.State) }
func (guess) Sides(string, int, map[string]int) int { return 6 }

func (g guess) Start(table *engine.Table) engine.State {
	return &guessState{fault: g.fault, Dice: [2]int{table.Roll("s1", 6), table.Roll("s2", 6)}, Picks: []int{0, 0}}
}

func (s *guessState) Clone() engine.State {
	clone := *s
	if s.fault != "shallow clone" {
		clone.Picks = slices.Clone(s.Picks)
	}
	return &clone
}

func (s *guessState) ToAct() (seats []int) {
	for i, pick := range s.Picks {
		if pick == 0 && (s.Round < 3 || s.fault == "endless") {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func (s *guessState) pick(number int) engine.Action {
	if s.fault == "argument named to" {
		return engine.Action{Name: "pick", Args: engine.Args{"to": number}}
	}
	return engine.Action{Name: "pick", Args: engine.Args{"number": number}}
}

func (s *guessState) Choices(int) []engine.Choice {
	choices := []engine.Choice{{Action: s.pick(1), Secret: true}, {Action: s.pick(2), Secret: true}}
	if s.fault == "choice outside its range" {
		choices = append(choices, engine.Choice{Action: engine.Action{Name: "pick", Args: engine.Args{engine.Amount: 0}}, Min: 1, Max: 2})
	}
	return choices
}

func (s *guessState) Default(int) engine.Action {
	if s.fault == "bad default" {
		return s.pick(3)
	}
	return s.pick(1)
}

func (s *guessState) Play(table *engine.Table, seat int, action engine.Action) {
	s.Picks[seat-1] = max(1, action.Args["number"])
	switch s.fault {
	case "die in a step":
		table.Announce("hint", map[string]int{"die": s.Dice[seat-1]})
	case "fact named seq":
		table.Announce("hint", map[string]int{"seq": 1})
	case "growing":
		s.Log += strings.Repeat("x", 1000)
	case "unsaved field":
		s.unsaved++
	}
	if !slices.Contains(s.Picks, 0) {
		s.Round, s.Picks = s.Round+1, []int{0, 0}
	}
}

func (s *guessState) WhyNot(seat int, _ string) string {
	if s.fault == "die in a refusal" {
		return fmt.Sprint("your rival has ", s.Dice[2-seat])
	}
	return ""
}

func (s *guessState) View(seat int) any {
	view := map[string]int{"round": s.Round + s.unsaved}
	if seat != engine.Spectator {
		view["die"] = s.Dice[seat-1]
	}
	switch {
	case s.fault == "die in a view" && seat == 2, s.fault == "die at the end" && s.Round == 3:
		view["hint"] = s.Dice[0]
	case s.fault == "pick in a view" && seat == engine.Spectator:
		view["hint"] = s.Picks[0] + s.Picks[1]
	case s.fault == "lawless":
		view["round"] = -1
	}
	return view
}

func (s *guessState) Scores() []int { return []int{0, 0} }

var guessChecks = Checks{
	Options:    []map[string]int{nil},
	KnownRolls: func(_ []engine.Step, seat int) []string { return []string{fmt.Sprint("s", seat)} },
	Invariant: func(view *engine.View) error {
		if view.State.(map[string]int)["round"] < 0 {
			return errors.New("the round is negative")
		}
		return nil
	},
}

// failures returns what the suite says of a game, rule by rule.
func failures(game engine.Game, checks Checks) string {
	played, err := playAll(game, checks)
	if err != nil {
		return err.Error()
	}
	var failed string
	for _, rule := range rules {
		if err := rule.check(played); err != nil {
			failed += fmt.Sprintln(rule.name, err)
		}
	}
	return failed
}

func TestASoundGamePasses(t *testing.T) { Run(t, guess{}, guessChecks) }

func TestEachFaultIsCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"endless":                  "has not ended",
		"bad default":              "default move of guess is not legal",
		"choice outside its range": "ListedActionsAndNoOthersAreAccepted",
		"argument named to":        "NamesDoNotCollide",
		"fact named seq":           "NamesDoNotCollide",
		"bad bot":                  "HouseBotsChooseLegalActions",
		"growing":                  "TheSnapshotStaysSmall",
		"unsaved field":            "AReloadedSessionPlaysTheSame",
		"lawless":                  "TheGameKeepsItsOwnLaw",
		"shallow clone":            "APositionNeverChanges",
		"pick in a view":           "SecretChoicesStaySecret",
		"die in a view":            "HiddenRollsStaySecret",
		"die in a step":            "HiddenRollsStaySecret",
		"die in a refusal":         "HiddenRollsStaySecret",
		"die at the end":           "HiddenRollsStaySecret",
	} {
		if got := failures(guess{fault}, guessChecks); !strings.Contains(got, want) {
			t.Errorf("with the fault %q, want %s, got: %s", fault, want, got)
		}
	}
}

func TestTheOlderFormOfKnownRollsStillCatchesALeak(t *testing.T) {
	older := Checks{Options: guessChecks.Options, HiddenRolls: guessChecks.KnownRolls}
	if got := failures(guess{}, older); got != "" {
		t.Errorf("a sound game got: %s", got)
	}
	if got := failures(guess{"die in a view"}, older); !strings.Contains(got, "HiddenRollsStaySecret") {
		t.Errorf("got: %s", got)
	}
	older.HiddenRolls = func([]engine.Step, int) []string { return []string{"no-such-roll"} }
	if got := failures(guess{"die in a view"}, older); !strings.Contains(got, "WhatIsHiddenIsDeclared") {
		t.Errorf("with no real roll named, got: %s", got)
	}
}

func TestAChangedOrMissingGoldenFails(t *testing.T) {
	if *update {
		t.Skip("the golden is being rewritten")
	}
	if checkGolden(guess{"die in a view"}, guessChecks) == nil {
		t.Error("a changed view matched the golden")
	}
	t.Chdir(t.TempDir())
	if err := checkGolden(guess{}, guessChecks); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with no golden, got %v", err)
	}
}
