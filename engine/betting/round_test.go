package betting_test

import (
	"testing"

	"github.com/parlor/parlor/engine/betting"
)

func TestShortAllInDoesNotReopenRaising(t *testing.T) {
	table := dealt(t, betting.NoLimit, 100, 100, 19)
	table.play(1, "bet", 16)
	table.play(2, "call")
	table.play(3, "raise", 19)
	table.wantChoices(1, "call", "fold")
	table.wantWhyNot("raise", "the highest bet has not doubled since you last acted")
	table.play(1, "call")
	table.wantChoices(2, "call", "fold")
}

func TestShortAllInsThatDoubleTheBetReopenRaising(t *testing.T) {
	table := dealt(t, betting.NoLimit, 100, 15, 100, 20)
	table.play(1, "bet", 10)
	table.play(2, "raise", 15)
	table.wantChoices(3, "call", "raise 30-100", "fold")
	table.play(3, "call")
	table.play(4, "raise", 20)
	table.wantChoices(1, "call", "raise 40-100", "fold")
	table.play(1, "call")
	table.wantChoices(3, "call", "fold")
}

func TestAPlayerWhoCheckedMayRaise(t *testing.T) {
	table := dealt(t, betting.NoLimit, 100, 100)
	table.wantChoices(1, "check", "bet 1-100", "fold")
	table.play(1, "check")
	table.play(2, "bet", 1)
	table.wantChoices(1, "call", "raise 2-100", "fold")
}

func TestAShortStackMayRaiseAllInForLessThanDouble(t *testing.T) {
	table := dealt(t, betting.NoLimit, 100, 29)
	table.play(1, "bet", 22)
	table.wantChoices(2, "call", "raise 29-29", "fold")
}

func TestTheLeastRaiseIgnoresTheRivalsStack(t *testing.T) {
	table := dealt(t, betting.NoLimit, 1000, 200)
	table.play(1, "bet", 90)
	table.play(2, "raise", 180)
	table.wantChoices(1, "call", "raise 360-1000", "fold")
}

func TestAPlayerWhoCannotCoverABetCallsAllIn(t *testing.T) {
	table := dealt(t, betting.NoLimit, 100, 30)
	table.play(1, "bet", 50)
	table.wantChoices(2, "call", "fold")
	want(t, table.ToCall(2), 30)
	table.play(2, "call")
	table.wantRoundOver()
	table.wantStacks(70, 0)
}

func TestNobodyRaisesWhenEveryRivalIsAllIn(t *testing.T) {
	table := dealt(t, betting.NoLimit, 10, 100)
	table.play(1, "bet", 10)
	table.wantChoices(2, "call", "fold")
	table.wantWhyNot("raise", "no other player in the hand has chips left")
}

func TestARoundNeedsTwoPlayersWithChips(t *testing.T) {
	table := anted(t, 2, 1, 1, 20, 1)
	table.wantRoundOver()
}

func TestARaiseGivesEveryoneElseAnotherTurn(t *testing.T) {
	table := dealt(t, 2, 20, 20, 20)
	table.play(1, "check")
	table.play(2, "bet")
	table.play(3, "raise")
	table.play(1, "call")
	table.play(2, "call")
	table.wantRoundOver()
	table.wantStacks(16, 16, 16)
}

func TestFixedLimitAllowsOneRaise(t *testing.T) {
	table := dealt(t, 4, 20, 20)
	table.wantChoices(1, "check", "bet 4", "fold")
	table.play(1, "bet")
	table.wantChoices(2, "call", "raise 8", "fold")
	table.play(2, "raise")
	table.wantChoices(1, "call", "fold")
	table.wantWhyNot("raise", "this round's one raise has been made")
}

func TestFixedLimitNeedsTheFullAmountInHand(t *testing.T) {
	table := dealt(t, 4, 3, 4, 7, 8)
	table.wantChoices(1, "check", "fold")
	table.wantWhyNot("bet", "it takes 4 chips and you have 3")
	table.play(1, "check")
	table.play(2, "bet")
	table.wantChoices(3, "call", "fold")
	table.play(3, "call")
	table.wantChoices(4, "call", "raise 8", "fold")
}

func TestAMissedDeadlineChecksIfItCanAndOtherwiseFolds(t *testing.T) {
	table := dealt(t, 2, 20, 20)
	want(t, table.Default().Name, "check")
	table.play(1, "bet")
	want(t, table.Default().Name, "fold")
}

func TestARefusalSaysWhatIsOwed(t *testing.T) {
	table := dealt(t, 2, 20, 20)
	table.wantWhyNot("call", "nobody has bet in this round")
	table.wantWhyNot("raise", "nobody has bet in this round")
	table.play(1, "bet")
	table.wantWhyNot("check", "2 chips to call")
	table.wantWhyNot("bet", "there is already a bet, with 2 chips to call")
	table.wantWhyNot("call", "")
	table.wantWhyNot("raise", "")
}

func TestTheButtonSkipsASeatThatIsOutAndStillActsLast(t *testing.T) {
	table := dealt(t, 2, 0, 20, 20)
	table.MoveButton()
	want(t, table.Button, 2)
	table.Ante(1)
	table.StartRound()
	table.play(3, "check")
	table.play(2, "check")
	table.wantRoundOver()
}
