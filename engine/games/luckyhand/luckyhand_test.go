package luckyhand_test

import (
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/script"
	"github.com/parlor/parlor/engine/games/luckyhand"
)

// dealt gives three seats high dice, a pair and a straight, unless the setup has its own dice.
func dealt(t *testing.T, setup script.Setup) *script.Table {
	if setup.Dice == nil {
		setup.Dice = []dice.Hand{{6, 1, 3}, {5, 2, 5}, {2, 4, 3}}
	}
	return script.Deal(t, luckyhand.New(), setup)
}

func TestASeatSeesItsOwnDiceAndThePublicPlay(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.Play(2, "check")
	table.Play(3, "bet")
	script.WantJSON(t, table.View(1), `{"hand":1,"phase":"bet1","button":1,"pot":5,"to_call":2,"players":[`+
		`{"seat":1,"chips":19,"bet":0,"status":"in","dice":[6,1,3],"revealed":[]},`+
		`{"seat":2,"chips":19,"bet":0,"status":"in","dice":[null,null,null],"revealed":[]},`+
		`{"seat":3,"chips":17,"bet":2,"status":"in","dice":[null,null,null],"revealed":[]}],`+
		`"hand_moves":[{"seat":2,"phase":"bet1","action":"check"},{"seat":3,"phase":"bet1","action":"bet"}],"last_hand":null}`)
	script.Want(t, table.View(engine.Spectator).ToCall, 0)
}

func TestTheTextTellsThePosition(t *testing.T) {
	table := dealt(t, script.Setup{Fixed: map[string]int{"h2/s1/d1": 2, "h2/s1/d2": 6, "h2/s1/d3": 2}})
	table.All("check", 2, 3, 1)
	table.All("keep", 2, 3, 1)
	table.All("check", 2, 3, 1)
	table.Play(3, "bet")
	script.Want(t, table.Text(1), `Hand 2 of 5, phase bet1 (betting before the reroll; a bet is 2, a raise makes it 4). Seat 2 has the button.
Seat 1 (you): 18 chips. Your dice: 2, 6, 2 (pair of 2s, odd die 6).
Seat 2: 18 chips. Dice hidden.
Seat 3: 19 chips in hand and 2 bet this round. Dice hidden.
Pot: 5 chips. A call costs you 2 chips. A raise costs you 4 chips.
This hand:
  bet1: Seat 3 bets.
Hand 1 ended in a showdown. Seat 1 showed 6, 1, 3 (high dice, total 10). Seat 2 showed 5, 2, 5 (pair of 5s, odd die 2). Seat 3 showed 2, 4, 3 (straight to 4). Seat 3 won the pot of 3 chips.`)
}

func TestARerollsPositionIsPublicAndItsValueSecret(t *testing.T) {
	table := dealt(t, script.Setup{Fixed: map[string]int{"h1/s2/reroll": 5}})
	table.All("check", 2, 3, 1)
	table.Play(2, "reroll", 2)
	script.Want(t, table.View(2).Players[1].Known(), dice.Hand{5, 5, 5})
	script.Want(t, table.View(3).Players[1].Known(), dice.Hand{})
	script.WantJSON(t, table.View(3).HandMoves[3], `{"seat":2,"phase":"reroll","action":"reroll","die":2}`)
}

func TestAllInPlayersRerollAndFoldedOnesDoNot(t *testing.T) {
	table := dealt(t, script.Setup{Stacks: []int{19, 2, 19}})
	table.Play(2, "bet")
	table.Play(3, "fold")
	table.Play(1, "call")
	script.Want(t, table.View(1).Players[1].Status, "all_in")
	table.All("keep", 2, 1)
	table.WantStep("hand", `{"hand":1,"pots":[{"amount":7,"winners":[2]}],"shown":[`+
		`{"seat":1,"dice":[6,1,3],"rank":"high dice"},{"seat":2,"dice":[5,2,5],"rank":"pair"}],"chips":[17,7,19]}`)
}

func TestAMissedDeadlineChecksOrKeeps(t *testing.T) {
	table := dealt(t, script.Setup{})
	script.Want(t, table.Default(2).Name, "check")
	table.All("check", 2, 3, 1)
	script.Want(t, table.Default(2).Name, "keep")
	script.Want(t, table.WhyNot(2, "check"), "the phase is reroll (each player in turn rerolls one die or keeps all three)")
}

func TestTheLastPlayerInTakesThePotAndShowsNothing(t *testing.T) {
	table := dealt(t, script.Setup{Options: map[string]int{"hands": 1}})
	table.Play(2, "bet")
	table.All("fold", 3, 1)
	table.WantStep("hand", `{"hand":1,"pots":[{"amount":3,"winners":[2]}],"shown":[],"chips":[19,22,19]}`)
	script.Want(t, table.View(1).Players[1].Known(), dice.Hand{})
}

func TestTheEndShowsTheShowdownAndNoFoldedDice(t *testing.T) {
	table := dealt(t, script.Setup{Options: map[string]int{"hands": 1}})
	table.Play(2, "fold")
	table.All("check", 3, 1)
	table.All("keep", 3, 1)
	table.All("check", 3, 1)
	table.WantToAct()
	view := table.View(engine.Spectator)
	script.Want(t, view.Phase, "over")
	script.Want(t, view.Pot, 0)
	script.WantJSON(t, view.Players[1:], `[{"seat":2,"chips":19,"bet":0,"status":"folded","dice":[null,null,null],"revealed":[]},`+
		`{"seat":3,"chips":22,"bet":0,"status":"in","dice":[2,4,3],"revealed":[1,2,3]}]`)
}

func TestTheButtonSkipsASeatThatGoesOut(t *testing.T) {
	table := dealt(t, script.Setup{Stacks: []int{19, 2, 19}})
	table.Play(2, "bet")
	table.All("call", 3, 1)
	table.All("keep", 2, 3, 1)
	table.All("check", 3, 1)
	script.Want(t, table.View(2).Button, 3)
	script.WantJSON(t, table.View(2).Players[1], `{"seat":2,"chips":0,"bet":0,"status":"out","dice":[],"revealed":[]}`)
	table.All("check", 1, 3)
	table.All("keep", 1, 3)
}

func TestAHandPlaysOutWhenTheAntePutsEveryoneAllIn(t *testing.T) {
	table := dealt(t, script.Setup{Options: map[string]int{"chips": 1}})
	table.All("keep", 2, 3, 1)
	table.WantToAct()
	script.Want(t, table.View(1).Players[2].Chips, 3)
}

func TestAHandPlaysOutWhenTheAntePutsOnePlayerAllIn(t *testing.T) {
	table := dealt(t, script.Setup{Stacks: []int{19, 19, 1}})
	table.All("fold", 2, 3)
	script.Want(t, table.View(1).Players[2].Status, "all_in")
	table.All("check", 1, 2)
	table.All("keep", 3, 1, 2)
	table.All("check", 1, 2)
	script.Want(t, table.View(1).LastHand.Hand, 2)
}

func TestOnlyRollsThatCanHappenCanBeFixed(t *testing.T) {
	for sides, labels := range map[int][]string{
		6: {"h1/s1/d1", "h5/s3/d3", "h2/s2/reroll"},
		0: {
			"", "h1", "h1/s1", "h1/s1/", "h0/s1/d1", "h6/s1/d1", "h1/s0/d1", "h1/s4/d1", "h1/s1/d0", "h1/s1/d4", "h6/s1/reroll",
			"h01/s1/d1", "h+1/s1/d1", "H1/s1/d1", "1/s1/d1", "h1/s1/d1/", " h1/s1/d1", "open/r1/s1",
		},
	} {
		for _, label := range labels {
			if got := luckyhand.New().(engine.Roller).Sides(label, 3, map[string]int{"hands": 5}); got != sides {
				t.Errorf("%q has %d sides, want %d", label, got, sides)
			}
		}
	}
}

func TestOddsRerollsTheOddDieAndKeepsAStraight(t *testing.T) {
	table := dealt(t, script.Setup{})
	table.All("check", 2, 3, 1)
	script.WantJSON(t, table.Odds(2), `{"action":"reroll","die":2}`)
	table.Play(2, "keep")
	script.WantJSON(t, table.Odds(3), `{"action":"keep"}`)
}

func TestOddsBeatsTheOtherHouseBots(t *testing.T) {
	script.WantWinnings(t, luckyhand.New(), 10, "caller", "random")
	script.WantWinnings(t, luckyhand.New(), 3, "caller")
	script.WantWinnings(t, luckyhand.New(), 3, "random")
}

func BenchmarkGameAmongRandomBots(b *testing.B) {
	game, seed := luckyhand.New(), 0
	b.ReportAllocs()
	for b.Loop() {
		seed++
		script.BotGame(b, game, strconv.Itoa(seed), "random", "random", "random")
	}
}
