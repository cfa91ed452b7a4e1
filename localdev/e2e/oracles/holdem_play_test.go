package oracles_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/holdem"
)

// pokerHand is a hand as the script reads it, and what Parlor made of it.
type pokerHand struct {
	SmallBlind int             `json:"small_blind"`
	BigBlind   int             `json:"big_blind"`
	Players    []pokerPlayer   `json:"players"`
	Board      []string        `json:"board"`
	Moves      []engine.Action `json:"moves"`

	decisions []pokerDecision
	result    pokerResult
}

type pokerPlayer struct {
	Seat  int    `json:"seat"`
	Chips int    `json:"chips"`
	Cards string `json:"cards"`
}

// pokerTurn is who acts, with how many cards on the board, what a call costs,
// and the totals that may be bet or raised to, which are 0 if there are none.
type pokerTurn struct{ Seat, Board, Call, Min, Max int }

// pokerDecision is a turn, and the players as the mover saw them.
type pokerDecision struct {
	pokerTurn
	players []pokerSeat
}

type pokerSeat struct {
	Seat, Chips, Bet int
	Status           string
}

// pokerResult is the facts of a "hand" step.
type pokerResult struct {
	Pots  []betting.Pot
	Chips []int
}

// playHoldem plays a whole game, so that the stacks grow uneven and seats go out.
// Its blinds always differ: given equal ones and two players, pokerkit has the button act last.
func playHoldem(t *testing.T, number int) []pokerHand {
	rng := rand.New(rand.NewPCG(uint64(number), 0))
	big := []int{2, 5, 10, 20}[rng.IntN(4)]
	options := map[string]int{"hands": 5, "chips": big + rng.IntN(big*[]int{4, 15, 60}[rng.IntN(3)]), "small_blind": 1 + rng.IntN(big-1), "big_blind": big}
	cards := map[string]string{}
	table := &engine.Table{Seats: 2 + number%8, Options: options, Seed: fmt.Sprint("pokerkit-", number), Watch: func(roll engine.Roll) {
		cards[roll.Label] = string([]byte{"23456789TJQKA"[(roll.Value-1)/4], "cdhs"[(roll.Value-1)%4]})
	}}
	stacks := make([]int, table.Seats)
	for i := range stacks {
		stacks[i] = options["chips"]
	}

	state, button := holdem.New().Start(table), 1
	hands := []pokerHand{newPokerHand(options, 1, button, stacks, cards)}
	for {
		for _, step := range table.Announced {
			if step.Kind != "hand" {
				continue
			}
			result := &hands[len(hands)-1].result
			if err := json.Unmarshal(step.Facts, result); err != nil {
				t.Fatal(err)
			}
			for button = button%table.Seats + 1; result.Chips[button-1] == 0; {
				button = button%table.Seats + 1
			}
			hands = append(hands, newPokerHand(options, len(hands)+1, button, result.Chips, cards))
		}
		if table.Announced = nil; len(state.ToAct()) == 0 {
			return hands[:len(hands)-1]
		}
		hand, decision := &hands[len(hands)-1], decisionOf(t, state)
		action := pickPokerMove(state.Choices(decision.Seat), rng)
		hand.decisions, hand.Moves = append(hand.decisions, decision), append(hand.Moves, action)
		state.Play(table, decision.Seat, action)
	}
}

func newPokerHand(options map[string]int, number, button int, stacks []int, cards map[string]string) pokerHand {
	hand := pokerHand{SmallBlind: options["small_blind"], BigBlind: options["big_blind"], Moves: []engine.Action{}}
	for i := range 5 {
		hand.Board = append(hand.Board, cards[fmt.Sprintf("h%d/b%d", number, i+1)])
	}
	for i := range stacks {
		if seat := (button+i)%len(stacks) + 1; stacks[seat-1] > 0 {
			label := fmt.Sprintf("h%d/s%d/c", number, seat)
			hand.Players = append(hand.Players, pokerPlayer{seat, stacks[seat-1], cards[label+"1"] + cards[label+"2"]})
		}
	}
	return hand
}

func decisionOf(t *testing.T, state engine.State) pokerDecision {
	seat := state.ToAct()[0]
	view, err := engine.StateAs[struct {
		ToCall  int `json:"to_call"`
		Board   []string
		Players []pokerSeat
	}](&engine.View{State: state.View(seat)})
	if err != nil {
		t.Fatal(err)
	}
	turn := pokerTurn{Seat: seat, Board: len(view.Board), Call: view.ToCall}
	if choices := state.Choices(seat); len(choices) == 3 {
		turn.Min, turn.Max = choices[1].Min, choices[1].Max
	}
	return pokerDecision{turn, view.Players}
}

// pickPokerMove mostly calls and makes small raises, or few hands would see a
// flop. It takes the choices to be a check or call, any bet or raise, and a fold.
func pickPokerMove(choices []engine.Choice, rng *rand.Rand) engine.Action {
	roll, wager := rng.IntN(100), choices[1]
	switch {
	case roll < 3, roll < 25 && choices[0].Name == betting.Call:
		return choices[len(choices)-1].Action
	case roll < 75 || wager.Max == 0:
		return choices[0].Action
	case roll < 90:
		wager.Max = min(wager.Max, wager.Min+wager.Min/2)
	case roll < 93:
		wager.Min = wager.Max
	default:
		wager.Max = wager.Min
	}
	return engine.Action{Name: wager.Name, Args: engine.Args{engine.Amount: wager.Min + rng.IntN(wager.Max-wager.Min+1)}}
}
