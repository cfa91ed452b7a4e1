package betting_test

import (
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

func TestAMoveIsNamedByTheStrengthOfTheHand(t *testing.T) {
	offer := func(names ...string) (choices []engine.Choice) {
		for _, name := range names {
			choices = append(choices, engine.Choice{Action: engine.Action{Name: name}})
		}
		return choices
	}
	open, facing, capped := offer("check", "bet", "fold"), offer("call", "raise", "fold"), offer("call", "fold")
	for _, c := range []struct {
		action   string
		choices  []engine.Choice
		strength float64
		want     string
	}{
		{"bet", open, 0.49, betting.Bluff},
		{"raise", facing, 0, betting.Bluff},
		{"bet", open, 0.5, ""},
		{"raise", facing, 0.65, betting.ValueBet},
		{"check", open, 0.85, betting.SlowPlay},
		{"call", facing, 1, betting.SlowPlay},
		{"check", open, 0.84, ""},
		{"call", capped, 1, ""},
		{"fold", facing, 1, ""},
	} {
		if got := betting.StyleOf(c.action, c.choices, c.strength); got != c.want {
			t.Errorf("a %s at %v is %q, want %q", c.action, c.strength, got, c.want)
		}
	}
}
