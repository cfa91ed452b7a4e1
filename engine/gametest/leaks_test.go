package gametest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// heist is a little game of cards that can be given one fault. Three seats are
// dealt from four cards, with the last left in the box, and a 1 or 2 is a thief.
// Twice they all choose a door at once; then seat 1 alone does, and the others wave.
type heist struct{ fault string }

type heistState struct {
	fault string
	Cards []int
	Doors []int
	Last  []int
	Round int
	Luck  int

	isSettling bool
}

const heistRounds = 5

func (h heist) Info() engine.Info {
	info := engine.Info{ID: "heist", Title: "Heist", RulesVersion: 1, MinSeats: 3, MaxSeats: 3}
	info.Score = engine.ScoreKind{ZeroSum: h.fault == "not zero-sum", Teams: h.fault == "no teams"}
	if h.fault == "eleven seats" {
		info.MaxSeats = 11
	}
	return info
}

func (h heist) NewState() engine.State { return &heistState{fault: h.fault} }

func (h heist) Describe(view *engine.View) string {
	if h.fault == "reads who is to act" && !view.Status.Ended() {
		return fmt.Sprint("Turn ", view.Turn, " waits for ", view.Seats[view.ToAct[0]-1].Name)
	}
	if state := view.State.(map[string]any); h.fault == "cannot be described in a move" && state["chosen"] == 3 {
		panic("nobody is left to choose")
	}
	return toJSON(view.State)
}

func (h heist) Start(table *engine.Table) engine.State {
	s := &heistState{fault: h.fault, Cards: table.Deal(4, "s1", "s2", "s3", "box"), Doors: make([]int, 3)}
	if h.fault == "own dice" {
		s.Luck = dice.Roll(table.Seed, "luck", 1000)
	}
	return s
}

func (s *heistState) ToAct() (seats []int) {
	if s.Round >= 2 && s.Round < heistRounds {
		return []int{s.Round - 1}
	}
	for i, door := range s.Doors {
		if door == 0 && s.Round < 2 {
			seats = append(seats, i+1)
		}
	}
	return seats
}

func (s *heistState) Choices(seat int) []engine.Choice {
	if s.Round > 2 && s.fault == "an open move names a card" {
		return []engine.Choice{{Action: engine.Action{Name: "wave", Args: engine.Args{"card": s.Cards[seat-1]}}}}
	} else if s.Round > 2 {
		return []engine.Choice{{Action: engine.Action{Name: "wave"}}}
	}
	choice := engine.Choice{Action: engine.Action{Name: "open", Args: engine.Args{"door": 1}}, Most: engine.Args{"door": 3}, Secret: !strings.HasPrefix(s.fault, "no Secret")}
	if s.Cards[seat-1] <= 2 && strings.HasPrefix(s.fault, "names by role") {
		choice.Name = "rob"
	}
	switch s.fault {
	case "names by role, but hidden":
		choice.ShownAs = "choose"
	case "a new door", "a new door in a new turn":
		choice.Most["door"] += s.chosen()
	}
	return []engine.Choice{choice}
}

func (s *heistState) chosen() int {
	return len(slices.DeleteFunc(slices.Clone(s.Doors), func(door int) bool { return door == 0 }))
}

func (s *heistState) Default(seat int) engine.Action { return s.Choices(seat)[0].Action }

func (s *heistState) Play(table *engine.Table, seat int, action engine.Action) {
	if s.Round < 2 || seat == 1 {
		s.Doors[seat-1] = action.Args["door"]
	}
	switch s.fault {
	case "a new door in a new turn":
		table.OpenTurn()
	case "tells a rival's card":
		table.Tell(seat%3+1, "hint", map[string]int{"card": s.Cards[seat-1]})
	case "tells a seat its own card":
		table.Tell(seat, "hint", map[string]int{"card": s.Cards[seat-1]})
	}
	if s.Round < 2 && s.chosen() < 3 {
		return
	}
	if s.Round < 2 {
		s.isSettling = true
		switch s.fault {
		case "doors behind a total":
			table.Announce("alarm", map[string]int{"total": s.Doors[0] + s.Doors[1] + s.Doors[2]})
		case "a fact named to":
			table.Announce("alarm", map[string]int{"to": 1})
		case "a step named message":
			table.Announce("message", struct{}{})
		default:
			table.Announce("alarm", map[string]bool{"rang": s.Cards[0] <= 2 && s.Doors[0] == 3})
		}
		s.isSettling = false
		s.Last, s.Doors = s.Doors, make([]int, 3)
	}
	s.Round++
}

func (s *heistState) Voice(seat int) engine.Voice {
	if s.fault == "only thieves talk" && s.Cards[seat-1] > 2 {
		return engine.Voice{Muted: "you are no thief"}
	}
	return engine.Voice{}
}

func (s *heistState) View(seat int) any {
	view := map[string]any{"round": s.Round, "chosen": s.chosen()}
	if seat != engine.Spectator && s.fault != "no Secret, and no cards" {
		view["card"] = s.Cards[seat-1]
	}
	switch s.fault {
	case "every card in the view":
		view["cards"] = s.Cards[:3]
	case "the box in the view":
		view["box"] = s.Cards[3]
	case "cards while settling":
		if s.isSettling {
			view["cards"] = s.Cards
		}
	case "last doors in the view", "doors behind a total":
		view["last"] = s.Last
	case "a lone choice in the view":
		view["hint"] = s.Round > 2 && s.Doors[0] == 1
	}
	return view
}

func (s *heistState) Scores() []int { return []int{s.Last[0] + 3*s.Last[1], 0, 0} }

var heistChecks = Checks{
	Options:    []map[string]int{nil},
	KnownRolls: func(_ []engine.Step, viewer int) []string { return []string{fmt.Sprint("s", viewer)} },
	Reveals:    []string{"alarm"},
}

func TestEachPlantedLeakIsCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"every card in the view":        "HiddenRollsStaySecret",
		"the box in the view":           "HiddenRollsStaySecret",
		"names by role":                 "HiddenRollsStaySecret",
		"tells a rival's card":          "HiddenRollsStaySecret",
		"only thieves talk":             "HiddenRollsStaySecret",
		"last doors in the view":        "SecretChoicesStaySecret",
		"a lone choice in the view":     "SecretChoicesStaySecret",
		"cards while settling":          "HiddenRollsStaySecret",
		"an open move names a card":     "is legal only with certain rolls",
		"doors behind a total":          "SecretChoicesStaySecret",
		"a fact named to":               "NamesDoNotCollide",
		"a step named message":          "one of the engine's own kinds",
		"no Secret":                     "WhatIsHiddenIsDeclared",
		"own dice":                      "AllChanceComesFromTheTable",
		"a new door":                    "NewChoicesOpenANewTurn",
		"cannot be described in a move": "TheReplayDrawsEveryFrame",
		"not zero-sum":                  "TheScoreIsOfItsDeclaredKind",
		"no teams":                      "TheScoreIsOfItsDeclaredKind",
		"eleven seats":                  "a table has 1 to 10",
	} {
		if got := failures(heist{fault}, heistChecks); !strings.Contains(got, want) {
			t.Errorf("with the fault %q, want %s, got: %s", fault, want, got)
		}
	}
}

func TestSoundVariantsPass(t *testing.T) {
	for _, variant := range []string{"", "names by role, but hidden", "a new door in a new turn", "tells a seat its own card", "reads who is to act"} {
		if got := failures(heist{variant}, heistChecks); got != "" {
			t.Errorf("%q got: %s", variant, got)
		}
	}
}

func TestNoGamePassesByOmission(t *testing.T) {
	options := heistChecks.Options
	for name, test := range map[string]struct {
		fault  string
		checks Checks
		want   string
	}{
		"no checks":                 {"every card in the view", Checks{Options: options}, "set Checks.KnownRolls"},
		"an outcome is not listed":  {"", Checks{Options: options, KnownRolls: heistChecks.KnownRolls}, "HiddenRollsStaySecret"},
		"it does hide something":    {"", Checks{Options: options, HidesNothing: true}, "is a secret choice"},
		"its views differ":          {"no Secret", Checks{Options: options, HidesNothing: true}, "seat 1 sees what a spectator does not"},
		"it hides nothing":          {"no Secret, and no cards", Checks{Options: options, HidesNothing: true}, ""},
		"its choices are made open": {"no Secret", Checks{Options: options, KnownRolls: heistChecks.KnownRolls, Reveals: heistChecks.Reveals, OpenChoices: []string{"open"}}, ""},
	} {
		if got := failures(heist{test.fault}, test.checks); !strings.Contains(got, test.want) || (test.want == "" && got != "") {
			t.Errorf("%s: want %q, got: %s", name, test.want, got)
		}
	}
}
