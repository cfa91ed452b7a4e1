package liarsdice

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/script"
)

const wild, tame = 1, 0

func TestSeatOneOpensAndMustBid(t *testing.T) {
	tb := rolled(t, wild, []int{2}, []int{3}, []int{4})
	script.Want(t, tb.mover(), 1)
	script.Want(t, tb.refusal(challenge), "You cannot challenge: nobody has bid in this round. Choose bid.")
}

func TestEachFaceIsOneLegalActionWithARangeOfCounts(t *testing.T) {
	tb := rolled(t, wild, []int{2, 2}, []int{3, 3})
	tb.play(bidOf(3, 4))
	script.WantJSON(t, tb.View(2).LegalActions, `[{"action":"bid","count":4,"face":2,"count_max":4,"turn":2},`+
		`{"action":"bid","count":4,"face":3,"count_max":4,"turn":2},{"action":"bid","count":4,"face":4,"count_max":4,"turn":2},`+
		`{"action":"bid","count":3,"face":5,"count_max":4,"turn":2},{"action":"bid","count":3,"face":6,"count_max":4,"turn":2},{"action":"challenge","turn":2}]`)
}

func TestABidHasMoreDiceOrAsManyOfAHigherFaceAndNoMoreThanAreInPlay(t *testing.T) {
	tb := rolled(t, wild, []int{2, 2, 2}, []int{3, 3, 3})
	tb.play(bidOf(3, 4))
	for next, isLegal := range map[bid]bool{
		{Count: 3, Face: 5}: true, {Count: 4, Face: 2}: true, {Count: 6, Face: 4}: true,
		{Count: 3, Face: 4}: false, {Count: 3, Face: 3}: false, {Count: 2, Face: 6}: false, {Count: 7, Face: 4}: false, {Count: 4, Face: 7}: false,
	} {
		if refusal := tb.refusal(bidOf(next.Count, next.Face)); (refusal == "") != isLegal {
			t.Errorf("%d of face %d after 3 fours: %q", next.Count, next.Face, refusal)
		}
	}
}

func TestTheHighestBidCanOnlyBeChallenged(t *testing.T) {
	tb := rolled(t, wild, []int{2}, []int{3})
	tb.play(bidOf(2, 6))
	script.Want(t, tb.refusal(bidOf(3, 2)), "You cannot bid: no bid is higher than 2 sixes. Choose challenge.")
}

func TestOnesCanBeBidOnlyWhenTheyAreNotWild(t *testing.T) {
	script.Want(t, rolled(t, wild, []int{1}, []int{1}).refusal(bidOf(1, 1)), `You cannot bid with "face" 1. It must be 2, 3, 4, 5 or 6.`)
	script.Want(t, rolled(t, tame, []int{1}, []int{1}).refusal(bidOf(1, 1)), "")
}

func TestAChallengeCostsTheBidderADieIfTheBidWasFalseAndOtherwiseTheChallenger(t *testing.T) {
	for name, c := range map[string]struct {
		wildOnes, count, face int
		diceLeft              []int
	}{
		"more than were bid":          {wild, 2, 4, []int{2, 1, 2}},
		"exactly as many, with a one": {wild, 3, 4, []int{2, 1, 2}},
		"one short":                   {wild, 4, 4, []int{1, 2, 2}},
		"only a wild one":             {wild, 1, 2, []int{2, 1, 2}},
		"a one that is not wild":      {tame, 3, 4, []int{1, 2, 2}},
		"a bid on ones":               {tame, 1, 1, []int{2, 1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			tb := rolled(t, c.wildOnes, []int{4, 6}, []int{5, 1}, []int{3, 4})
			tb.play(bidOf(c.count, c.face), challenge)
			script.Want(t, tb.seenBy(engine.Spectator).LastRound.DiceLeft, c.diceLeft)
		})
	}
}

func TestAChallengeShowsEveryCup(t *testing.T) {
	tb := rolled(t, wild, []int{4, 6}, []int{5, 1}, []int{3, 4})
	tb.play(bidOf(3, 4), challenge)
	steps := tb.publicSteps()
	last := steps[len(steps)-1]
	script.Want(t, string(last.Facts), `{"round":1,"bid":{"seat":1,"count":3,"face":4},"challenger":2,`+
		`"cups":[{"seat":1,"dice":[4,6]},{"seat":2,"dice":[5,1]},{"seat":3,"dice":[3,4]}],"found":3,"wild":1,"loser":2,"dice_left":[2,1,2]}`)
	script.Want(t, engine.Narrate(New(), last, []string{"A", "B", "C"}), "Round 1 ended: A shows 4, 6; B shows 5, 1; C shows 3, 4. "+
		"That makes 3 fours (1 wild), so the bid of 3 fours by A, challenged by B, was true. B loses a die, and has 1 left.")
}

func TestTheLoserOpensTheNextRound(t *testing.T) {
	tb := rolled(t, wild, []int{2, 2}, []int{2, 2}, []int{2, 2})
	tb.play(bidOf(1, 2), bidOf(2, 2), challenge)
	script.Want(t, tb.mover(), 3) // The challenger lost.
	tb.play(bidOf(1, 2), bidOf(5, 6), challenge)
	script.Want(t, tb.mover(), 1) // The bidder lost.
}

func TestASeatThatIsOutIsPassedOverAndTheNextOpens(t *testing.T) {
	tb := rolled(t, wild, []int{2}, []int{2}, []int{2})
	tb.play(bidOf(1, 2), challenge)
	var movers []int
	for face := 2; face <= 5; face++ {
		movers = append(movers, tb.mover())
		tb.play(bidOf(1, face))
	}
	script.Want(t, movers, []int{3, 1, 3, 1})
}

func TestTheLastSeatWithDiceWinsAndEachScoresTheSeatsThatItOutlasted(t *testing.T) {
	tb := rolled(t, tame, []int{2}, []int{2}, []int{2}, []int{2})
	tb.play(bidOf(1, 2), challenge) // Seat 2 goes out, and then each opener by a wild claim.
	tb.play(bidOf(3, 6), challenge, bidOf(2, 6), challenge)
	steps := tb.publicSteps()
	script.Want(t, string(steps[len(steps)-1].Facts), `{"status":"finished","scores":[3,0,1,2],"ranks":[1,4,3,2]}`)
}

func TestAMissedDeadlineOpensWithTheLowestBidOrChallenges(t *testing.T) {
	for wildOnes, face := range map[int]int{wild: 2, tame: 1} {
		tb := rolled(t, wildOnes, []int{5, 5}, []int{5, 5})
		for range 2 {
			tb.Session, _ = tb.Expire(engine.Spectator, tb.Deadline().Add(time.Second))
		}
		result := tb.seenBy(engine.Spectator).LastRound
		script.Want(t, result.Bid, bid{Seat: 1, Count: 1, Face: face})
		script.Want(t, result.Challenger, 2)
	}
}

func TestEachRoundRollsTheDiceThatAreLeftByTheirLabels(t *testing.T) {
	tb := rolled(t, wild, []int{2, 2, 2}, []int{2, 2, 2})
	tb.play(bidOf(1, 2), challenge)
	script.Want(t, tb.seenBy(2).Players[1].Dice, []int{dice.Roll("parlor", "h2/s2/d1", 6), dice.Roll("parlor", "h2/s2/d2", 6)})
}

func TestOnlyRollsThatCanHappenCanBeFixed(t *testing.T) {
	for label, sides := range map[string]int{
		"h1/s1/d1": 6, "h5/s3/d2": 6, "h6/s1/d1": 0, "h1/s4/d1": 0, "h1/s1/d3": 0,
		"h0/s1/d1": 0, "h01/s1/d1": 0, "h+1/s1/d1": 0, "h1/s1/d1x": 0, "h1/s1": 0, "": 0,
	} {
		if got := New().(engine.Roller).Sides(label, 3, map[string]int{"dice": 2}); got != sides {
			t.Errorf("%q has %d sides, want %d", label, got, sides)
		}
	}
}

func TestTheStepsGiveBackTheRollsOfEveryChallengedRoundAndNoOthers(t *testing.T) {
	tb := rolled(t, wild, []int{4}, []int{5}, []int{6})
	tb.play(bidOf(1, 4), challenge)
	damaged := []engine.Step{
		{Kind: "round", Facts: []byte(`{"round":2,"cups":[{"seat":9,"dice":[1]},{"seat":1,"dice":[7,2]}]}`)},
		{Kind: "round", Facts: []byte(`{"round":"two"}`)},
	}
	script.Want(t, New().(engine.Recaller).ShownRolls(3, map[string]int{"dice": 1}, append(tb.publicSteps(), damaged...)),
		map[string]int{"h1/s1/d1": 4, "h1/s2/d1": 5, "h1/s3/d1": 6, "h2/s1/d1": 0, "h2/s2/d1": 0, "h2/s3/d1": 0})
}

func TestAReplayOpensEveryCupAtTheChallengeAndNotBefore(t *testing.T) {
	tb := rolled(t, wild, []int{4, 6}, []int{5, 1})
	tb.play(bidOf(3, 4), challenge)
	var scenes []*engine.Scene
	replay := tb.Replay(engine.Pictures{To: math.MaxInt})
	for _, raw := range tb.steps {
		frame, err := replay.Next(raw)
		if err != nil {
			t.Fatal(err)
		}
		scenes = append(scenes, frame.Scene)
	}
	hidden := []engine.Die{{Sides: 6}, {Sides: 6}}
	open := func(value int) engine.Die { return engine.Die{Value: value, Sides: 6, Public: true} }
	script.Want(t, scenes[len(scenes)-3:len(scenes)-1], []*engine.Scene{{
		Chapter: 1, ChapterName: "round", Title: "Round 1", Phase: "Bidding on 4 dice", Note: "Bid: 3 fours",
		Places: []engine.Place{{Dice: hidden, Status: "bid 3 fours"}, {Dice: hidden}},
	}, {
		Chapter: 1, ChapterName: "round", Title: "Round 1", Phase: "Challenge", Note: "Bid: 3 fours. Found: 2", Settled: true,
		Places: []engine.Place{{Dice: []engine.Die{open(4), open(6)}, Status: "loses a die"}, {Dice: []engine.Die{open(5), open(1)}, Winner: true}},
	}})
}

func TestTheStateStaysSmallThroughTheLongestRound(t *testing.T) {
	tb := rolled(t, tame, slices.Repeat([][]int{slices.Repeat([]int{1}, 10)}, 6)...)
	tb.play(bidOf(1, 1), challenge)
	for count := 1; count <= 59; count++ {
		for face := 1; face <= 6; face++ {
			tb.play(bidOf(count, face))
		}
	}
	if size := len(tb.Encode()); size > 4096 {
		t.Errorf("the snapshot has %d bytes", size)
	}
}

func TestTheRulesGiveAnExampleOfEachAction(t *testing.T) {
	tb := rolled(t, wild, []int{2, 2}, []int{2, 2})
	for _, action := range []engine.Action{bidOf(3, 4), challenge} {
		tb.play(action)
		if example, _ := action.MarshalJSON(); !strings.Contains(rules, string(example)) {
			t.Errorf("the rules lack %s", example)
		}
	}
}
