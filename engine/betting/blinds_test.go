package betting_test

import (
	"testing"

	"github.com/parlor/parlor/engine/betting"
)

// blinded begins a hand with blinds of 5 and 10. Seat 1 has the button.
func blinded(t *testing.T, stacks ...int) *table {
	tb := &table{Table: betting.NewTable(len(stacks), 0, 1), t: t}
	for i, chips := range stacks {
		tb.Players[i].Chips = chips
	}
	tb.PostBlinds(5, 10)
	return tb
}

// flopped has everyone call the blinds, and opens the next round, with seat 2 to act.
func flopped(t *testing.T, stacks ...int) *table {
	tb := blinded(t, stacks...)
	for tb.Actor != 0 {
		tb.play(tb.Actor, tb.Choices(betting.NoLimit)[0].Name)
	}
	tb.StartRound()
	return tb
}

func TestTheTwoSeatsLeftOfTheButtonPostAndTheNextOpens(t *testing.T) {
	tb := blinded(t, 100, 0, 100, 0, 100, 100)
	tb.wantStacks(100, 0, 95, 0, 90, 100)
	tb.wantChoices(6, "call", "raise 20-100", "fold")
}

func TestWithTwoPlayersTheButtonPostsTheSmallBlindAndOpensTheFirstRoundOnly(t *testing.T) {
	tb := blinded(t, 100, 0, 100)
	tb.wantStacks(95, 0, 90)
	tb.play(1, "call")
	tb.play(3, "check")
	tb.StartRound()
	tb.wantActor(3)
}

func TestTheBigBlindMayCheckOrRaiseWhenNobodyHasRaised(t *testing.T) {
	tb := blinded(t, 100, 100, 100)
	tb.play(1, "call")
	tb.play(2, "call")
	tb.wantChoices(3, "check", "raise 20-100", "fold")
	tb.wantWhyNot("bet", "the big blind counts as a bet, so to put in more you raise")
	tb.wantWhyNot("call", "your blind already matches the bet")
	tb.play(3, "check")
	tb.wantRoundOver()
}

func TestTheSmallBlindIsNeverMoreThanTheBig(t *testing.T) {
	tb := &table{Table: betting.NewTable(2, 100, 1), t: t}
	small, big := tb.PostBlinds(50, 10)
	want(t, []betting.Blind{small, big}, []betting.Blind{{Seat: 1, Amount: 10}, {Seat: 2, Amount: 10}})
	tb.wantChoices(1, "check", "raise 20-100", "fold")
}

func TestAShortBigBlindMustStillBeCalledInFull(t *testing.T) {
	tb := blinded(t, 100, 100, 3)
	tb.wantChoices(1, "call", "raise 20-100", "fold")
	tb.play(1, "call")
	tb.play(2, "call")
	tb.wantStacks(90, 90, 0)
	tb.StartRound()
	tb.wantChoices(2, "check", "bet 10-90", "fold")
	want(t, tb.showdown(2, 1, 3), []betting.Pot{pot(9, 3), pot(14, 1)})
}

func TestTheLastPlayerWithChipsActsOnlyAgainstChipsThatWereBet(t *testing.T) {
	covered := blinded(t, 100, 3)
	covered.wantRoundOver()
	covered.wantStacks(97, 0)

	behind := blinded(t, 100, 7)
	behind.wantChoices(1, "call", "fold")
	behind.play(1, "call")
	behind.wantStacks(93, 0)
}

func TestWithBlindsABetIsAtLeastTheBigBlindOrAllIn(t *testing.T) {
	tb := flopped(t, 100, 100, 14)
	tb.wantChoices(2, "check", "bet 10-90", "fold")
	tb.play(2, "check")
	tb.wantChoices(3, "check", "bet 4-4", "fold")
}

func TestARaiseAddsAtLeastTheRoundsLastFullBetOrRaise(t *testing.T) {
	tb := blinded(t, 500, 500, 500)
	tb.play(1, "raise", 35)
	tb.wantChoices(2, "call", "raise 60-500", "fold")
	tb.play(2, "raise", 100)
	tb.wantChoices(3, "call", "raise 165-500", "fold")
	tb.play(3, "call")
	tb.play(1, "call")
	tb.StartRound()
	tb.wantChoices(2, "check", "bet 10-400", "fold")
}

func TestAnAllInShortOfAFullRaiseNeitherReopensNorLowersTheRaise(t *testing.T) {
	tb := flopped(t, 500, 500, 49)
	tb.play(2, "bet", 20)
	tb.play(3, "raise", 39)
	tb.wantChoices(1, "call", "raise 59-490", "fold")
	tb.play(1, "call")
	tb.wantChoices(2, "call", "fold")
	tb.wantWhyNot("raise", "the bet has risen by less than a full raise of 20 chips since you last acted")
}

func TestShortAllInsThatAddUpToAFullRaiseReopenIt(t *testing.T) {
	tb := flopped(t, 500, 500, 40, 500, 50)
	tb.play(2, "bet", 20)
	tb.play(3, "raise", 30)
	tb.play(4, "call")
	tb.play(5, "raise", 40)
	tb.play(1, "call")
	tb.wantChoices(2, "call", "raise 60-490", "fold")
	tb.play(2, "call")
	tb.wantChoices(4, "call", "fold")
}

func TestAPlayerWhoCheckedCannotRaiseAnAllInBelowTheBigBlind(t *testing.T) {
	tb := flopped(t, 100, 100, 14)
	tb.play(2, "check")
	tb.play(3, "bet", 4)
	tb.wantChoices(1, "call", "raise 14-90", "fold")
	tb.play(1, "call")
	tb.wantChoices(2, "call", "fold")
}
