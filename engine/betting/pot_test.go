package betting_test

import (
	"testing"

	"github.com/parlor/parlor/engine/betting"
)

func TestAnAllInWinsOnlyWhatItMatched(t *testing.T) {
	table := dealt(t, betting.NoLimit, 20, 100, 100)
	table.play(1, "bet", 20)
	table.play(2, "raise", 50)
	table.play(3, "call")
	table.StartRound()
	table.play(2, "check")
	table.play(3, "check")
	want(t, table.showdown(3, 2, 1), []betting.Pot{pot(60, 1), pot(60, 2)})
	table.wantStacks(60, 110, 50)
}

func TestTheLastPlayerWithChipsIsNotAskedWhenNothingIsOwed(t *testing.T) {
	table := dealt(t, betting.NoLimit, 10, 100, 100)
	table.play(1, "bet", 10)
	table.play(2, "raise", 30)
	table.play(3, "call")
	table.StartRound()
	table.play(2, "fold")
	table.wantRoundOver()
	want(t, table.showdown(2, 3, 1), []betting.Pot{pot(30, 1), pot(40, 3)})
	table.wantStacks(30, 70, 110)
}

func TestFoldedStakesMakeNoPotsAndTheOddChipGoesLeftOfTheButton(t *testing.T) {
	for button, stacks := range map[int][]int{4: {5, 0, 4, 0}, 1: {4, 0, 5, 0}, 2: {4, 0, 5, 0}, 3: {5, 0, 4, 0}} {
		table := &table{t: t, Table: betting.Table{Button: button, Players: []betting.Player{
			{Staked: 3}, {Staked: 1, Folded: true}, {Staked: 3}, {Staked: 2, Folded: true},
		}}}
		want(t, table.showdown(1, 9, 1, 9), []betting.Pot{pot(9, 1, 3)})
		table.wantStacks(stacks...)
	}
}

func TestOddChipsGoOneEach(t *testing.T) {
	table := anted(t, 2, 1, 1, 1, 1, 1, 1)
	want(t, table.showdown(0, 1, 0, 1, 1), []betting.Pot{pot(5, 2, 4, 5)})
	table.wantStacks(0, 2, 0, 2, 1)
}

func TestAnUncalledBetIsNoPartOfThePot(t *testing.T) {
	table := anted(t, betting.NoLimit, 1, 100, 100)
	table.play(1, "bet", 40)
	table.play(2, "fold")
	want(t, table.showdown(0, 9), []betting.Pot{pot(2, 1)})
	table.wantStacks(101, 99)
}

func TestAnUnmatchedAnteGoesBack(t *testing.T) {
	table := anted(t, betting.NoLimit, 10, 3, 50, 4)
	table.wantStacks(0, 46, 0)
	table.wantRoundOver()
	want(t, table.showdown(3, 1, 2), []betting.Pot{pot(9, 1), pot(2, 3)})
}
