package holdem

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
)

var oneHand = map[string]int{"hands": 1}

func anyCards(seats int) []string { return make([]string, seats) }

func TestAHandRunsFromTheBlindsThroughFourRoundsToTheShowdown(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"As Kd", "7c 7d", "2h 3h"}, board: "Ah 9c 4d Js Kc", options: oneHand})
	tb.all("call", 1, 2)
	tb.play(3, "check")
	for _, want := range []struct{ phase, board string }{{"flop", "Ah, 9c, 4d"}, {"turn", "Ah, 9c, 4d, Js"}, {"river", "Ah, 9c, 4d, Js, Kc"}} {
		script.Want(t, tb.seenBy(0).Phase, want.phase)
		script.Want(t, cardNames(tb.seenBy(0).Board), want.board)
		tb.all("check", 2, 3, 1)
	}
	tb.wantSteps("blinds", `{"small":{"seat":2,"amount":1},"big":{"seat":3,"amount":2}}`)
	tb.wantSteps("hand", `{"hand":1,"pots":[{"amount":6,"winners":[1]}],"shown":[{"seat":1,"cards":["As","Kd"],"rank":"two pair"},`+
		`{"seat":2,"cards":["7c","7d"],"rank":"pair"},{"seat":3,"cards":["2h","3h"],"rank":"high card"}],`+
		`"board":["Ah","9c","4d","Js","Kc"],"chips":[204,198,198]}`)
	script.Want(t, tb.ToAct(), []int{})
	script.Want(t, tb.Scores(), []int{204, 198, 198})
}

func TestTheLastPlayerInWinsAtOnceAndNoMoreCardsAreShown(t *testing.T) {
	tb := dealt(t, setup{holes: anyCards(3), options: oneHand})
	tb.play(1, "raise", 50)
	tb.all("fold", 2, 3)
	tb.wantSteps("board")
	tb.wantSteps("hand", `{"hand":1,"pots":[{"amount":5,"winners":[1]}],"shown":[],"board":[],"chips":[203,199,198]}`)
	script.WantJSON(t, tb.seenBy(2).Players[0], `{"seat":1,"chips":203,"bet":0,"status":"in","cards":[null,null],"revealed":[]}`)
}

func TestAnAllInRunsTheBoardOutStreetByStreetAndFoldedCardsStayHidden(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"As Kd", "7c 7d", "2h 3h"}, board: "Ah 9c 4d Js Kc", options: oneHand})
	tb.play(1, "raise", 200)
	tb.play(2, "call")
	tb.play(3, "fold")
	tb.wantSteps("board",
		`{"phase":"flop","cards":["Ah","9c","4d"],"board":["Ah","9c","4d"]}`,
		`{"phase":"turn","cards":["Js"],"board":["Ah","9c","4d","Js"]}`,
		`{"phase":"river","cards":["Kc"],"board":["Ah","9c","4d","Js","Kc"]}`)
	players := tb.seenBy(engine.Spectator).Players
	script.WantJSON(t, players[0], `{"seat":1,"chips":402,"bet":0,"status":"in","cards":["As","Kd"],"revealed":[1,2]}`)
	script.WantJSON(t, players[2], `{"seat":3,"chips":198,"bet":0,"status":"folded","cards":[null,null],"revealed":[]}`)
}

func TestAShortStackWinsOnlyTheMainPot(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"Qs Qd", "As Ad", "Ks Kd"}, board: "2h 9c 4d Js 7c", stacks: []int{80, 20, 50}, options: oneHand})
	tb.play(1, "raise", 80)
	tb.all("call", 2, 3)
	script.WantJSON(t, tb.Last.Pots, `[{"amount":60,"winners":[2]},{"amount":60,"winners":[3]}]`)
	script.Want(t, tb.Scores(), []int{30, 60, 60})
}

func TestEqualHandsSplitAndTheOddChipGoesLeftOfTheButton(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"2s 3d", "", "9h 9d"}, board: "Ah Kc Qd Js Tc", options: oneHand})
	tb.play(1, "raise", 200)
	tb.play(2, "fold")
	tb.play(3, "call")
	script.Want(t, tb.Scores(), []int{200, 199, 201})
}

func TestTheButtonAndBlindsPassOverASeatThatIsOut(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"As Ad", "7s 2d", "", ""}, board: "Ah 9c 4d Js Kc"})
	tb.play(4, "fold")
	tb.play(1, "raise", 200)
	tb.play(2, "call")
	tb.play(3, "fold")
	second := tb.seenBy(2)
	script.Want(t, second.Button, 3)
	script.WantJSON(t, second.Blinds, `{"small":{"seat":4,"amount":1},"big":{"seat":1,"amount":2}}`)
	script.WantJSON(t, second.Players[1], `{"seat":2,"chips":0,"bet":0,"status":"out","cards":[],"revealed":[]}`)
	script.WantJSON(t, second.Players[0].Cards, `[null,null]`)
}

func TestAMissedDeadlineChecksIfItCanAndOtherwiseFolds(t *testing.T) {
	tb := dealt(t, setup{holes: anyCards(2)})
	script.Want(t, tb.Default(1).Name, "fold")
	tb.play(1, "call")
	script.Want(t, tb.Default(2).Name, "check")
}

func TestOnlyTheSeatToActIsToldWhyNot(t *testing.T) {
	tb := dealt(t, setup{holes: anyCards(3)})
	script.Want(t, tb.WhyNot(1, "check"), "2 chips to call")
	script.Want(t, tb.WhyNot(2, "check"), "")
}

func TestBlindsAboveTheStacksPlayTheGameOutWithNoMove(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"7s 2d", "As Ad"}, board: "Ah 9c 4d Js Kc", options: map[string]int{"chips": 1}})
	script.Want(t, tb.ToAct(), []int{})
	script.Want(t, tb.Scores(), []int{0, 2})
}

func TestAViewKeepsTheLatestMovesAndCountsTheRest(t *testing.T) {
	tb := dealt(t, setup{holes: anyCards(2)})
	for i := range 37 {
		tb.play(1+i%2, "raise", 4+2*i)
	}
	seen := tb.seenBy(1)
	script.Want(t, []int{seen.MovesOmitted, len(seen.HandMoves), seen.HandMoves[0].Amount}, []int{5, 32, 14})
	if text := New().Describe(tb.view(1)); !strings.Contains(text, "Earlier moves left out here: 5.") {
		t.Errorf("the text does not say what it leaves out:\n%s", text)
	}
	tb.play(2, "fold")
	script.Want(t, tb.seenBy(1).MovesOmitted, 0)
}

func TestOnlyTheCardsOfAGamesHandsAndSeatsCanBeFixed(t *testing.T) {
	sides := func(label string) int { return New().(engine.Roller).Sides(label, 3, map[string]int{"hands": 2}) }
	for _, label := range labels(2, 3) {
		script.Want(t, sides(label), 52)
	}
	for _, label := range strings.Fields("h3/b1 h0/b1 h1/b0 h1/b6 h1/b01 h1/b1/c1 h1/s4/c1 h1/s1/c3 h1/s1/d1 h1/s1 h1 /b1 x1/b1") {
		if sides(label) != 0 {
			t.Errorf("%s is accepted", label)
		}
	}
}

func TestCardsAreNumberedByRankAndThenSuit(t *testing.T) {
	script.Want(t, cardsNamed(t, "2c 2d 2h 2s 3c Td As"), []card{1, 2, 3, 4, 5, 34, 52})
}

// The cards were worked out with openssl, as docs/agents/rules.md shows.
func TestASeedDealsTheBoardAndThenEachSeat(t *testing.T) {
	tb := dealt(t, setup{holes: anyCards(2)})
	script.WantJSON(t, []any{tb.Board, tb.Holes}, `[["2s","3s","9s","Kd","6h"],[["4h","7c"],["Js","2d"]]]`)
}

func TestNoSeatsCardsDependOnWhoIsOut(t *testing.T) {
	full := dealt(t, setup{holes: anyCards(4)})
	short := dealt(t, setup{holes: anyCards(4), stacks: []int{9, 0, 0, 9}})
	script.Want(t, short.seenBy(4).Players[3].Cards, full.seenBy(4).Players[3].Cards)
}

func TestASeatReadsItsCardsTheBoardThePriceAndTheLastHand(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"As Kd", "7c 7d", "2h 3h"}, board: "Ah 9c 4d Js Kc", stacks: []int{200, 200, 12}})
	tb.play(1, "raise", 6)
	tb.play(2, "fold")
	tb.play(3, "call")
	tb.play(3, "bet", 6)
	script.Want(t, New().Describe(tb.view(1)), `Hand 1 of 10, phase flop (no-limit betting, with two board cards to come). Seat 1 has the button.
Board: Ah, 9c, 4d.
Seat 1 (you): 194 chips. Your cards: As, Kd (pair of aces, then K, 9, 4).
Seat 2: 199 chips, folded. Cards hidden.
Seat 3: 0 chips in hand and 6 bet this round, all-in. Cards hidden.
Pot: 19 chips. A call costs you 6 chips.
This hand:
  blinds: Seat 2 posts 1 chip as the small blind. Seat 3 posts 2 chips as the big blind.
  preflop: Seat 1 raises to 6. Seat 2 folds. Seat 3 calls.
  flop: Seat 3 bets 6.`)
	tb.play(1, "call")
	_, last, _ := strings.Cut(New().Describe(tb.view(1)), "\nHand 1 ")
	script.Want(t, last, "ended in a showdown. Its board was Ah, 9c, 4d, Js, Kc. Seat 1 showed As, Kd (two pair, aces and kings, then J). "+
		"Seat 3 showed 2h, 3h (ace high, then K, J, 9, 4). Seat 1 won the pot of 25 chips.")
}

func TestAScenePicturesOnlyWhatItsViewerSees(t *testing.T) {
	tb := dealt(t, setup{holes: []string{"6s 6d", "7c 2d"}, board: "Ah 9c 4d Js Kc"})
	tb.play(1, "call")
	tb.play(2, "check")
	script.Want(t, engine.Draw(New(), tb.view(1)), &engine.Scene{
		Chapter: 1, Title: "Hand 1 of 10", Phase: "The flop", Pot: new(4),
		Board: []engine.Card{{Name: "Ah", Public: true}, {Name: "9c", Public: true}, {Name: "4d", Public: true}},
		Places: []engine.Place{
			{Chips: new(198), Button: true, Cards: []engine.Card{{Name: "6s"}, {Name: "6d"}}, Caption: "pair of sixes"},
			{Chips: new(198), Cards: []engine.Card{{}, {}}},
		},
	})
}
