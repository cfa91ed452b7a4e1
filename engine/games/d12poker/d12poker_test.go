package d12poker_test

import (
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/d12poker"
	"github.com/parlor/parlor/engine/games/internal/script"
)

// dealt gives three seats high dice, a pair and high dice. Seat 3 has the
// button, unless the setup fixes its own opening roll.
func dealt(t *testing.T, setup script.Setup) *script.Table {
	setup.Dice = []dice.Hand{{12, 1, 3}, {9, 2, 9}, {11, 10, 8}}
	if setup.Fixed == nil {
		setup.Fixed = map[string]int{"open/r1/s1": 1, "open/r1/s2": 2, "open/r1/s3": 3}
	}
	return script.Deal(t, d12poker.New(), setup)
}

func TestTheDefaultsAre100ChipsTenHandsAndAnAnteOf1(t *testing.T) {
	options := d12poker.New().Info().Options
	script.Want(t, []int{options["chips"].Default, options["hands"].Default, options["ante"].Default}, []int{100, 10, 1})
}

func TestSeatsTiedForTheButtonRollAgain(t *testing.T) {
	table := dealt(t, script.Setup{Fixed: map[string]int{
		"open/r1/s1": 9, "open/r1/s2": 4, "open/r1/s3": 9,
		"open/r2/s1": 2, "open/r2/s2": 12, "open/r2/s3": 1,
	}})
	table.WantStep("opening", `{"rounds":[[{"seat":1,"value":9},{"seat":2,"value":4},{"seat":3,"value":9}],`+
		`[{"seat":1,"value":2},{"seat":3,"value":1}]],"button":1}`)
	table.WantToAct(2)
}

func TestNoPickShowsUntilAllAreMade(t *testing.T) {
	table, other := dealt(t, script.Setup{}), dealt(t, script.Setup{})
	table.All("check", 1, 2, 3)
	other.All("check", 1, 2, 3)
	table.WantToAct(1, 2, 3)
	table.Play(2, "reveal", 3)
	other.Play(2, "reveal", 1)
	table.WantToAct(1, 3)
	script.Want(t, table.View(1), other.View(1))
	table.Play(3, "reveal", 2)
	table.WantStep("revealed", "")
	table.Play(1, "reveal", 1)
	table.WantStep("revealed", `{"picks":[{"seat":1,"die":1,"value":12},{"seat":2,"die":3,"value":9},{"seat":3,"die":2,"value":10}]}`)
	script.WantJSON(t, table.View(1).Players[1], `{"seat":2,"chips":99,"bet":0,"status":"in","dice":[null,null,9],"revealed":[3]}`)
	script.WantJSON(t, table.View(1).HandMoves[3], `{"seat":2,"phase":"reveal1","action":"reveal"}`)
}

func TestAMissedDeadlineRevealsTheLowestHiddenPosition(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.All("check", 1, 2, 3)
	table.Play(1, "reveal", 1)
	table.Play(2, "reveal", 2)
	table.Play(3, "reveal", 3)
	table.All("check", 1, 2, 3)
	script.WantJSON(t, table.Default(1), `{"action":"reveal","die":2}`)
	script.WantJSON(t, table.Default(2), `{"action":"reveal","die":1}`)
}

func TestAnAllInPlayerRevealsWhileOthersCanStillBet(t *testing.T) {
	table := dealt(t, script.Setup{Stacks: []int{5, 99, 99}})
	table.Play(1, "bet", 5)
	table.All("call", 2, 3)
	table.WantToAct(1, 2, 3)
	table.All("reveal", 1, 2, 3)
	table.WantToAct(2)
}

func TestTheShowdownComesAtOnceWhenBettingCannotGoOn(t *testing.T) {
	table := dealt(t, script.Setup{Stacks: []int{5, 20, 99}})
	table.Play(1, "bet", 5)
	table.Play(2, "raise", 20)
	table.Play(3, "call")
	table.WantStep("revealed", "")
	script.WantJSON(t, table.View(1).LastHand.Pots, `[{"amount":18,"winners":[2]},{"amount":30,"winners":[2]}]`)
}

func TestHighDiceCompareByTheHighestDieAndNotTheTotal(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.Play(1, "bet", 99)
	table.Play(2, "fold")
	table.Play(3, "call")
	script.WantJSON(t, table.View(1).LastHand.Pots, `[{"amount":201,"winners":[1]}]`)
}

func TestAnAnteThatPutsEveryoneAllInCanEndTheGameAtOnce(t *testing.T) {
	table := dealt(t, script.Setup{Options: map[string]int{"ante": 500}})
	table.WantToAct()
	script.Want(t, table.View(1).Players[1].Chips, 300)
}

func TestTheTextTellsWhatIsShowing(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.Play(1, "bet", 2)
	table.Play(2, "raise", 6)
	table.Play(3, "fold")
	table.Play(1, "call")
	table.Play(2, "reveal", 2)
	table.Play(1, "reveal", 1)
	table.Play(1, "bet", 93)
	script.Want(t, table.Text(2), `Hand 1 of 10, phase bet2 (no-limit betting, with one die each showing). Seat 3 has the button.
Seat 1: 0 chips in hand and 93 bet this round, all-in. Dice: 12, ?, ?.
Seat 2 (you): 93 chips. Your dice: 9, 2, 9 (pair of 9s, odd die 2). Everyone can see your die 2.
Seat 3: 99 chips, folded. Dice hidden.
Pot: 108 chips. A call costs you 93 chips, all that you have.
This hand:
  bet1: Seat 1 bets 2. Seat 2 raises to 6. Seat 3 folds. Seat 1 calls.
  reveal1: Seat 2 picks a die. Seat 1 picks a die.
  bet2: Seat 1 bets 93.`)
}

func TestOpeningRollsCanBeFixedAndRerollsCannot(t *testing.T) {
	for label, sides := range map[string]int{
		"h10/s3/d3": 12, "open/r1/s1": 12, "open/r40/s3": 12,
		"h1/s1/reroll": 0, "open/r0/s1": 0, "open/r1/s4": 0, "open/r01/s1": 0, "open/r1/s1/d1": 0, "open/r1": 0,
	} {
		if got := d12poker.New().(engine.Roller).Sides(label, 3, map[string]int{"hands": 10}); got != sides {
			t.Errorf("%q has %d sides, want %d", label, got, sides)
		}
	}
}

func TestOddsHidesItsPair(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.All("check", 1, 2, 3)
	script.WantJSON(t, table.Odds(2), `{"action":"reveal","die":2}`)
}

func TestOddsBeatsTheOtherHouseBots(t *testing.T) {
	script.WantWinnings(t, d12poker.New(), 40, "caller", "random")
	script.WantWinnings(t, d12poker.New(), 20, "caller")
	script.WantWinnings(t, d12poker.New(), 20, "random")
}
