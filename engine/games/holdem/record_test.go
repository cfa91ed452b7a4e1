package holdem

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
	"github.com/parlor/parlor/engine/games/internal/script"
)

func TestTheStepsAloneReplayAGameWithItsUnseenCardsLeftBlank(t *testing.T) {
	options := map[string]int{"hands": 2}
	play := func(tb *testTable) {
		tb.play(1, "raise", 10)
		tb.play(2, "fold")
		tb.play(3, "call")
		tb.all("check", 3, 1, 3, 1, 3, 1)
		tb.all("call", 2, 3)
		tb.play(1, "check")
		tb.all("fold", 3, 1)
	}
	first := dealt(t, setup{holes: anyCards(3), options: options})
	play(first)

	shown := New().(engine.Recaller).ShownRolls(3, options, first.table.Announced)
	var known []string
	for _, label := range append(labels(1, 3), labels(2, 3)...) {
		if number, isFixed := shown[label]; number != 0 || !isFixed {
			known = append(known, label)
		}
	}
	script.Want(t, strings.Join(known, " "), "h1/b1 h1/b2 h1/b3 h1/b4 h1/b5 h1/s1/c1 h1/s1/c2 h1/s3/c1 h1/s3/c2 h2/b1 h2/b2 h2/b3")

	table := &engine.Table{Seats: 3, Options: first.table.Options, Fixed: shown}
	again := &testTable{state: New().Start(table).(*state), t: t, table: table}
	play(again)
	script.Want(t, table.Announced, first.table.Announced)
	script.Want(t, engine.Draw(New(), again.view(2)).Places[1].Cards, []engine.Card{{}, {}})

	var payouts []engine.Payout
	for _, step := range table.Announced {
		if payout := New().(engine.Banker).Payout(step); payout != nil {
			payouts = append(payouts, *payout)
		}
	}
	script.Want(t, len(payouts), 2)
	script.Want(t, payouts[1], engine.Payout{Hand: 2, Winners: []int{2}, Chips: first.Scores()})
}

func TestADamagedStepShowsNoCard(t *testing.T) {
	shown := New().(engine.Recaller).ShownRolls(2, oneHand, []engine.Step{
		{Kind: "board", Facts: []byte(`{"board":["Zz"]}`)},
		{Kind: "board"},
		{Kind: "hand", Facts: []byte(`{"shown":[{"seat":7,"cards":["As","Ks"]}]}`)},
		{Kind: "board", Facts: []byte(`{"board":["As"]}`)},
	})
	script.Want(t, len(shown), 9)
	for _, number := range shown {
		script.Want(t, number, 0)
	}
}

// royalBoards fixes a royal flush on the board of so many hands, which all end in a tie.
func royalBoards(hands int) map[string]int {
	fixed := map[string]int{}
	for hand := 1; hand <= hands; hand++ {
		for i := range boardSize {
			fixed[boardLabel(hand, i)] = deckSize - 4*i
		}
	}
	return fixed
}

func TestTwoHundredHandsPlayedByTheBlindsFitInOneCommit(t *testing.T) {
	spec := engine.Spec{
		Options: map[string]int{"hands": 200, "chips": 1_000_000, "small_blind": 1_000_000, "big_blind": 1_000_000},
		Seats:   []engine.SeatSpec{{Name: "a"}, {Name: "b"}},
	}
	session, steps, err := engine.Create(New(), spec, engine.Origin{Seed: "ties", Rolls: royalBoards(200)}, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	size := len(session.Encode())
	for _, step := range steps {
		size += len(step.Encode())
	}
	t.Logf("%d steps in %d bytes", len(steps), size)
	if session.Status() != engine.Finished || len(steps) < 5*200 || size > 300_000 {
		t.Errorf("the game is %s; want it finished, with five steps a hand, within 300 KB", session.Status())
	}
}

// unevenStacks starts each seat with different chips, and ties the first hand.
type unevenStacks struct{ engine.Game }

func (g unevenStacks) Start(table *engine.Table) engine.State {
	table.Fixed = royalBoards(1)
	s := g.Game.Start(table).(*state)
	for i := range s.Players {
		s.Players[i].Chips -= 20_000 * i
	}
	return s
}

// The first hand leaves the largest result, with nine players sharing eight
// pots. The second is a war of least raises.
func TestTheSnapshotStaysUnder4KBAtItsFullest(t *testing.T) {
	spec := engine.Spec{Options: map[string]int{"chips": 1_000_000, "big_blind": 2000, "small_blind": 1000}}
	origin := engine.Origin{ID: strings.Repeat("i", 26), Seed: strings.Repeat("s", 64), TokenHashes: map[int]string{}}
	for seat := 1; seat <= 9; seat++ {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprintf("%040d", seat)})
		origin.TokenHashes[seat] = strings.Repeat("h", 22)
	}
	now, largest := time.Now(), 0
	session, _, err := engine.Create(unevenStacks{New()}, spec, origin, now)
	for moves := 0; err == nil && moves < 300; moves++ {
		seat := session.View(engine.Spectator).ToAct[0]
		view := session.View(seat)
		choice, canRaise := poker.FindWager(view.LegalActions)
		if !canRaise {
			choice = view.LegalActions[0]
		} else if view.State.(*position).Hand == 1 {
			choice.Args = engine.Args{engine.Amount: choice.Max}
		}
		largest = max(largest, len(session.Encode()))
		session, _, err = session.Act(seat, choice.Move(), view.Turn, now)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("the largest snapshot has %d bytes", largest)
	if at := session.View(engine.Spectator).State.(*position); at.MovesOmitted < 200 || len(at.LastHand.Pots) != 8 {
		t.Errorf("the position is not the fullest: %+v", at)
	}
	if largest > 4096 {
		t.Errorf("want at most 4096: %s", session.Encode())
	}
}
