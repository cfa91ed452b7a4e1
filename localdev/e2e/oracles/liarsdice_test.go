package oracles_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/liarsdice"
)

// OpenSpiel plays one round, between two equal cups. Only the total of the dice
// decides which bids are legal and true, so any round with an even total can be
// put to it, with the moves alternating between its two players. It cannot judge
// the order of play among more than two seats, or who opens the next round.

// biddingRound is a round as the script reads it, and what Parlor made of it.
type biddingRound struct {
	WildOnes bool     `json:"wild_ones"`
	Dice     []int    `json:"dice"`
	Moves    []string `json:"moves"`

	verdict roundVerdict
}

// roundVerdict calls the opener player 0.
type roundVerdict struct {
	Turns []biddingTurn
	Loser int
}

type biddingTurn struct {
	Player int
	Legal  []string
}

func TestLiarsDiceAgreesWithOpenSpiel(t *testing.T) {
	if testing.Short() {
		t.Skip("it installs open-spiel")
	}
	var rounds []biddingRound
	for number := range 600 {
		seats, options := 2, map[string]int{"dice": 1 + number%5, "wild_ones": number % 2}
		if number >= 500 {
			seats = 3 + number/10%4
		}
		rng := rand.New(rand.NewPCG(uint64(number), 0))
		table := &engine.Table{Seats: seats, Options: options, Seed: fmt.Sprint("open-spiel-", number)}
		for state := liarsdice.New().Start(table); len(state.ToAct()) > 0; {
			if round := playBiddingRound(t, state, table, rng); len(round.Dice)%2 == 0 {
				rounds = append(rounds, round)
			}
		}
	}

	turns, trueBids := 0, 0
	for i, theirs := range ask[roundVerdict](t, "open-spiel", "testdata/liarsdice.py", rounds) {
		round := rounds[i]
		if diff := cmp.Diff(theirs, round.verdict); diff != "" {
			t.Fatalf("wild ones %t, dice %v, moves %v (-OpenSpiel +Parlor):\n%s", round.WildOnes, round.Dice, round.Moves, diff)
		}
		if turns += len(theirs.Turns); theirs.Loser == theirs.Turns[len(theirs.Turns)-1].Player {
			trueBids++
		}
	}
	t.Logf("%d rounds and %d turns agree; the challenged bid was true in %d", len(rounds), turns, trueBids)
	if min(trueBids, len(rounds)-trueBids) < len(rounds)/10 {
		t.Error("too few rounds ended one of the two ways")
	}
}

// playBiddingRound learns the dice and the loser from the seats' own views.
func playBiddingRound(t *testing.T, state engine.State, table *engine.Table, rng *rand.Rand) biddingRound {
	round := biddingRound{WildOnes: table.Options["wild_ones"] == 1}
	before, living := make([]int, table.Seats), 0
	for i := range before {
		cup := ownCup(t, state, i+1)
		if before[i], round.Dice = cup.DiceLeft, append(round.Dice, cup.Dice...); cup.DiceLeft > 0 {
			living++
		}
	}
	opener, playerOf := state.ToAct()[0], map[int]int{}
	for !slices.Contains(round.Moves, "challenge") {
		seat, player := state.ToAct()[0], len(round.Moves)%2
		if living == 2 {
			if player = 1; seat == opener {
				player = 0
			}
		}
		playerOf[seat] = player
		legal := everyLegalBid(state.Choices(seat))
		turn := biddingTurn{Player: player}
		for _, action := range legal {
			turn.Legal = append(turn.Legal, bidName(action))
		}
		slices.Sort(turn.Legal)
		action := legal[rng.IntN(len(legal))]
		if rng.IntN(5) > 0 { // Mostly low bids, or nearly all would be false.
			action = legal[rng.IntN(min(len(legal), 6))]
		}
		round.Moves, round.verdict.Turns = append(round.Moves, bidName(action)), append(round.verdict.Turns, turn)
		state.Play(table, seat, action)
	}
	round.verdict.Loser = -1
	for seat, player := range playerOf {
		if ownCup(t, state, seat).DiceLeft < before[seat-1] {
			round.verdict.Loser = player
		}
	}
	return round
}

type seenCup struct {
	DiceLeft int `json:"dice_left"`
	Dice     []int
}

func ownCup(t *testing.T, state engine.State, seat int) seenCup {
	view, err := engine.StateAs[struct{ Players []seenCup }](&engine.View{State: state.View(seat)})
	if err != nil {
		t.Fatal(err)
	}
	return view.Players[seat-1]
}

// everyLegalBid spells the ranges out, with a challenge first and then the lowest counts.
func everyLegalBid(choices []engine.Choice) (actions []engine.Action) {
	for _, choice := range choices {
		for count, most := choice.Range("count"); count <= most; count++ {
			actions = append(actions, engine.Action{Name: choice.Name, Args: engine.Args{"count": count, "face": choice.Args["face"]}})
		}
	}
	slices.SortStableFunc(actions, func(a, b engine.Action) int { return a.Args["count"] - b.Args["count"] })
	return actions
}

func bidName(action engine.Action) string {
	if action.Name != "bid" {
		return action.Name
	}
	return fmt.Sprintf("%dx%d", action.Args["count"], action.Args["face"])
}
