package solver_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
	"github.com/parlor/parlor/engine/games/luckyhand"
	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

var (
	game     = luckyhand.New()
	branches = map[string]solver.Branch{
		"check": solver.Stay, "call": solver.Stay, "bet": solver.Wager, "raise": solver.Wager, "fold": solver.Fold,
		"keep": solver.Keep, "reroll": solver.Reroll,
	}
)

// placeOf counts a seat from the left of the button.
func placeOf(state *dicepoker.State, seat int) (place int) {
	for at := state.Button%len(state.Players) + 1; at != seat; at = at%len(state.Players) + 1 {
		if !state.Player(at).Out {
			place++
		}
	}
	return place
}

func TestTheTreeAgreesWithTheEngineOverRandomPlay(t *testing.T) {
	rng, hands, splits := rand.New(rand.NewPCG(1, 2)), 0, 0
	for seed := range 1500 {
		table := &engine.Table{Seats: 2 + seed%5, Options: map[string]int{"chips": 2 + rng.IntN(25), "hands": 6}, Seed: strconv.Itoa(seed), Fixed: map[string]int{}}
		for hand := 1; hand <= 6 && seed%3 == 0; hand++ { // Equal dice, for split pots and their odd chips.
			for seat := range table.Seats {
				table.Fixed["h"+strconv.Itoa(hand)+"/s"+strconv.Itoa(seat+1)+"/d1"] = 6
				table.Fixed["h"+strconv.Itoa(hand)+"/s"+strconv.Itoa(seat+1)+"/d2"] = 6
			}
		}
		for state := game.Start(table).(*dicepoker.State); len(state.ToAct()) > 0; hands++ {
			if playBeside(t, state, table, rng) {
				splits++
			}
		}
	}
	if hands < 5000 || splits < 100 {
		t.Errorf("only %d hands were played, with %d split pots", hands, splits)
	}
}

// playBeside plays one hand at random, in the engine and in a tree, and reports whether a pot was split.
func playBeside(t *testing.T, state *dicepoker.State, table *engine.Table, rng *rand.Rand) bool {
	seats := state.StillIn()
	var stacks []int
	for _, seat := range seats {
		stacks = append(stacks, state.Player(seat).Chips+state.Player(seat).Staked)
	}
	n, hands := solver.NewTree(stacks...), make([]dice.Hand, len(seats))
	isSolved := len(seats) == 3 && slices.Min(stacks) >= 13 || len(seats) == 2 && slices.Max(stacks) >= 13
	analysis := n.Analysis()
	for table.Announced = nil; len(table.Announced) == 0; {
		seat := state.ToAct()[0]
		choices := state.Choices(seat)
		canWager := slices.ContainsFunc(choices, func(c engine.Choice) bool { return branches[c.Name] == solver.Wager })
		if n.IsOver() || n.Actor != placeOf(state, seat) || int(n.Phase) != state.Phase || n.Pot != state.Staked() || (analysis != nil) != isSolved || n.Analysis() != analysis ||
			n.Offers(solver.Wager) != canWager || n.Offers(solver.Fold) != (choices[0].Name == "call") || n.ToCall != state.ToCall(seat) {
			t.Fatalf("with stacks %v, seat %d may %v, and the tree has %+v", stacks, seat, choices, n.Spot)
		}
		for i, seat := range seats {
			hands[i] = state.Cup(seat).Dice
		}
		choice := choices[rng.IntN(len(choices))]
		if choice.Name == "fold" && rng.IntN(2) == 0 {
			choice = choices[0]
		}
		state.Play(table, seat, choice.Action)
		n = n.Child(branches[choice.Name])
	}
	var result dicepoker.HandStep
	if err := json.Unmarshal(table.Announced[0].Facts, &result); err != nil || !n.IsOver() {
		t.Fatalf("with stacks %v the hand is over, and the tree has %+v: %v", stacks, n.Spot, err)
	}
	for _, shown := range result.Shown { // The last move may have been a reroll.
		hands[slices.Index(seats, shown.Seat)] = shown.Dice
	}
	for i, seat := range seats {
		if got, want := n.Net(i, hands), result.Chips[seat-1]-stacks[i]; got != float64(want) {
			t.Fatalf("with stacks %v, dice %v and moves %v, place %d nets %d, and the tree says %v", stacks, hands, n.Moves, i, want, got)
		}
	}
	return len(result.Pots[0].Winners) > 1
}

// Other packages' tests take the file for the truth.
func TestTheBotsExactValuesAgainstTheSolver(t *testing.T) {
	data, err := os.ReadFile("../../testdata/values.json")
	var values map[int]map[string]float64
	if err != nil || json.Unmarshal(data, &values) != nil {
		t.Fatal("the values cannot be read:", err)
	}
	for _, seats := range []int{2, 3} {
		for _, bot := range []string{"odds", "caller", "random", "solver"} {
			got := 0.0
			for seat := range seats {
				got += solver.ValueOf(seats, seat, playerOf(bot, seats)) / float64(seats)
			}
			if want, ok := values[seats][bot]; !ok || math.Abs(got-want) > 0.0001 {
				t.Errorf("%s wins %.4f at %d seats, and the file says %v", bot, got, seats, want)
			}
		}
	}
}

// playerOf says how often a house bot takes each choice, by giving it the engine's own views.
func playerOf(bot string, seats int) func([]solver.Move) func(dice.Hand) [4]float64 {
	play := game.Info().Bot(bot)
	return func(moves []solver.Move) func(dice.Hand) [4]float64 {
		table := &engine.Table{Seats: seats, Options: map[string]int{"chips": 20, "hands": 1}}
		state, n := game.Start(table).(*dicepoker.State), solver.NewTree(slices.Repeat([]int{20}, seats)...)
		for _, move := range moves {
			choices := state.Choices(state.ToAct()[0])
			state.Play(table, state.ToAct()[0], choices[slices.IndexFunc(choices, func(c engine.Choice) bool { return branches[c.Name] == move.Branch })].Action)
			n = n.Child(move.Branch)
		}
		seat := state.ToAct()[0]
		choices := state.Choices(seat)
		indexOf := func(a engine.Action) int { return max(a.Args["die"], int(branches[a.Name])) }
		return func(hand dice.Hand) (chances [4]float64) {
			switch state.Cup(seat).Dice = hand; bot {
			case "random":
				for _, choice := range choices {
					chances[indexOf(choice.Action)] = 1 / float64(len(choices))
				}
			case "solver":
				for index, weight := range n.Weights(hand) {
					chances[index] = float64(weight) / solver.WholeWeight
				}
			default:
				view := &engine.View{You: &seat, State: state.View(seat), LegalActions: choices, DefaultAction: &engine.Choice{Action: state.Default(seat)}}
				chances[indexOf(play(view, nil))] = 1
			}
			return chances
		}
	}
}
