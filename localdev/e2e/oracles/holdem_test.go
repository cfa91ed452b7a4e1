package oracles_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine"
)

// pokerVerdict is what pokerkit made of a hand. It splits pots into fractions of a chip.
type pokerVerdict struct {
	Turns     []pokerTurn
	Over      bool
	Stacks    []float64
	IdleTurns int `json:"idle_turns"`
}

// pokerTally counts the cases that the comparison met.
type pokerTally map[string]int

// pokerCases is how often each must come up for the comparison to mean anything.
var pokerCases = pokerTally{
	"hands": 3000, "side pots": 500, "split pots": 100, "short all-ins": 200, "short blinds": 100, "hands with no move": 1,
	"hands of 2": 100, "hands of 3": 100, "hands of 4": 100, "hands of 5": 100,
	"hands of 6": 100, "hands of 7": 100, "hands of 8": 100, "hands of 9": 50,
}

func TestHoldemAgreesWithPokerkit(t *testing.T) {
	if testing.Short() {
		t.Skip("it installs pokerkit")
	}
	var hands []pokerHand
	for number := range 800 {
		hands = append(hands, playHoldem(t, number)...)
	}
	met := pokerTally{}
	for i, theirs := range ask[pokerVerdict](t, "pokerkit", "testdata/holdem.py", hands) {
		if err := errors.Join(met.compareTurns(hands[i], theirs), compareStacks(hands[i], theirs)); err != nil {
			played, _ := json.Marshal(hands[i])
			t.Fatalf("%v\nin the hand %s", err, played)
		}
		met.countHand(hands[i], theirs)
	}
	for _, name := range slices.Sorted(maps.Keys(met)) {
		t.Logf("%6d %s", met[name], name)
	}
	for name, least := range pokerCases {
		if met[name] < least {
			t.Errorf("the comparison met %d %s, and needs %d", met[name], name, least)
		}
	}
}

// pokerRound follows a betting round from its moves.
type pokerRound struct {
	board, bet int
	largest    int         // The most that a bet or raise has added.
	left       map[int]int // The bet just after each seat's latest move.
}

func (met pokerTally) compareTurns(hand pokerHand, theirs pokerVerdict) error {
	round := pokerRound{bet: hand.BigBlind, left: map[int]int{}}
	for i, ours := range hand.decisions {
		if i == len(theirs.Turns) {
			return fmt.Errorf("pokerkit ends the hand before move %d", i+1)
		}
		if ours.Board != round.board {
			round = pokerRound{board: ours.Board, left: map[int]int{}}
		}
		if turn := theirs.Turns[i]; turn != ours.pokerTurn {
			difference := round.knownDifference(ours, turn, hand.BigBlind)
			if difference == "" {
				return fmt.Errorf("at move %d Parlor has %+v and pokerkit %+v", i+1, ours.pokerTurn, turn)
			}
			met["differences: "+difference]++
		}
		if amount := hand.Moves[i].Args[engine.Amount]; amount > 0 {
			if amount-round.bet < max(round.largest, hand.BigBlind) {
				met["short all-ins"]++
			}
			round.largest, round.bet = max(round.largest, amount-round.bet), amount
		}
		round.left[ours.Seat] = round.bet
		met["turns"]++
	}
	if !theirs.Over {
		return errors.New("pokerkit wants another move")
	}
	return nil
}

// knownDifference names the rule of Parlor's on which two turns differ, or returns "".
// The script allows for two more: a short big blind, and a turn with nothing to decide.
func (r pokerRound) knownDifference(ours pokerDecision, theirs pokerTurn, bigBlind int) string {
	if ours.Seat != theirs.Seat || ours.Board != theirs.Board || ours.Call != theirs.Call {
		return ""
	}
	rivals, deepest := 0, 0
	for _, p := range ours.players {
		if p.Seat != ours.Seat && p.Status == "in" {
			rivals, deepest = rivals+1, max(deepest, p.Bet+p.Chips)
		}
	}
	left, acted := r.left[ours.Seat]
	switch {
	case theirs.Max == 0 && rivals > 0 && deepest <= r.bet:
		// Parlor asks only that a rival has chips. The raise comes back unmatched.
		return "a raise is offered that no rival could match"
	case ours.Max == 0 && acted && r.largest < bigBlind && r.bet-left < bigBlind:
		// pokerkit takes a round's first all-in for a full raise, however small.
		return "an all-in for less than a big blind does not reopen the raising"
	}
	return ""
}

// compareStacks allows a seat less than one chip for each pot that it split.
func compareStacks(hand pokerHand, theirs pokerVerdict) error {
	for i, player := range hand.Players {
		splits := 0
		for _, pot := range hand.result.Pots {
			if len(pot.Winners) > 1 && pot.Amount%len(pot.Winners) != 0 && slices.Contains(pot.Winners, player.Seat) {
				splits++
			}
		}
		ours := hand.result.Chips[player.Seat-1]
		if gap := math.Abs(float64(ours) - theirs.Stacks[i]); gap > 0 && gap >= float64(splits) {
			return fmt.Errorf("seat %d ends with %d chips in Parlor and %v in pokerkit", player.Seat, ours, theirs.Stacks[i])
		}
	}
	return nil
}

func (met pokerTally) countHand(hand pokerHand, theirs pokerVerdict) {
	met["hands"]++
	met[fmt.Sprint("hands of ", len(hand.Players))]++
	met["side pots"] += len(hand.result.Pots) - 1
	met["differences: a turn with nothing to decide is skipped"] += theirs.IdleTurns
	for _, pot := range hand.result.Pots {
		if len(pot.Winners) > 1 {
			met["split pots"]++
		}
	}
	if len(hand.Moves) == 0 {
		met["hands with no move"]++
	}
	small, big := hand.Players[0], hand.Players[1]
	if len(hand.Players) == 2 {
		small, big = big, small
	}
	if small.Chips < hand.SmallBlind || big.Chips < hand.BigBlind {
		met["short blinds"]++
	}
	if big.Chips < hand.BigBlind {
		met["differences: a short big blind is called in full"]++
	}
}
