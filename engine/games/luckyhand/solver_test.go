package luckyhand_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
	"github.com/parlor/parlor/engine/games/luckyhand"
)

var oneHand = map[string]int{"hands": 1}

func seats(n int, bot string) []string { return slices.Repeat([]string{bot}, n) }

// reviewOf plays a game among house bots, and reviews it.
func reviewOf(tb testing.TB, spec engine.Spec, seed int, bots ...string) *engine.Review {
	game := luckyhand.New()
	view, steps := script.BotRecord(tb, game, spec, strconv.Itoa(seed), bots...)
	review, err := engine.ReviewRecord(game, view, steps)
	if err != nil {
		tb.Fatal(err)
	}
	return review
}

// errorSum adds up errors that should average 0.
type errorSum struct{ sum, squares float64 }

func (e errorSum) plus(x float64) errorSum { return errorSum{e.sum + x, e.squares + x*x} }

func wantNoBias[K comparable](t *testing.T, sums map[K]errorSum, kinds int) {
	t.Helper()
	if len(sums) < kinds {
		t.Errorf("only %d kinds of case came up, want %d", len(sums), kinds)
	}
	for kind, e := range sums {
		if math.Abs(e.sum) > 4*math.Sqrt(e.squares)+1e-6 {
			t.Errorf("%v: the errors add up to %.1f, where chance allows about %.1f", kind, e.sum, math.Sqrt(e.squares))
		}
	}
}

func isTaken(choice engine.GradedChoice, d engine.Decision) bool {
	return choice.Action.Name == d.Action.Name && choice.Action.Args["die"] == d.Action.Args["die"]
}

func TestTheSolverMovesAsOftenAsTheReviewSays(t *testing.T) {
	t.Parallel()
	surprises := map[string]errorSum{}
	for seed := range 3000 {
		// Random rivals lead it into lines that it would not take itself.
		bots := [][]string{seats(2, "solver"), seats(3, "solver"), {"solver", "random"}, {"solver", "random", "random"}}[seed%4]
		for _, d := range reviewOf(t, engine.Spec{Options: map[string]int{"hands": 3}}, seed, bots...).Decisions {
			for _, choice := range d.Choices {
				taken := 0.0
				if isTaken(choice, d) {
					taken = 1
				}
				if p := choice.Probability; bots[d.Seat-1] == "solver" && math.Abs(taken-p) == 1 {
					t.Fatalf("seed %d, step %d: it played %v, and %v has a probability of %v", seed, d.Seq, d.Action, choice.Action, p)
				} else if bots[d.Seat-1] == "solver" && p > 0.02 && p < 0.98 {
					kind := fmt.Sprint(d.Phase, " ", choice.Action.Name, " in third ", int(3*p))
					surprises[kind] = surprises[kind].plus(taken - p)
				}
			}
		}
	}
	wantNoBias(t, surprises, 25)
}

func TestWhichOfTwoEqualDiceItRerollsTellsNothing(t *testing.T) {
	t.Parallel()
	// Once a rival has bet, the solver often breaks up a pair of 4s or 5s to try for a straight.
	firstLessSecond, rerolls := map[string]errorSum{}, 0
	for seed := range 3000 {
		pair, odd, at := 4+seed%2, 5-seed%2, seed/2%3
		spec := engine.Spec{Options: oneHand, Dice: map[string]int{"h1/s2/d1": pair, "h1/s2/d2": pair, "h1/s2/d3": pair}}
		spec.Dice["h1/s2/d"+strconv.Itoa(at+1)] = odd
		first, second := (at+1)%3+1, (at+2)%3+1
		for _, d := range reviewOf(t, spec, seed, "random", "solver").Decisions {
			if d.Seat != 2 || d.Phase != "reroll" {
				continue
			}
			if d.Choices[first].Probability != d.Choices[second].Probability {
				t.Fatalf("with %v, the choices are %+v", spec.Dice, d.Choices)
			}
			if die := d.Action.Args["die"]; die == first || die == second {
				kind := fmt.Sprint("odd die at ", at)
				firstLessSecond[kind] = firstLessSecond[kind].plus(map[int]float64{first: 1, second: -1}[die])
				rerolls++
			}
		}
	}
	if wantNoBias(t, firstLessSecond, 3); rerolls < 100 {
		t.Errorf("it rerolled one of a pair only %d times", rerolls)
	}
}

func TestTheSameSeedGivesTheSameMoves(t *testing.T) {
	movesOf := func(seed string) (moves []engine.Action) {
		_, steps := script.BotRecord(t, luckyhand.New(), engine.Spec{}, seed, seats(3, "solver")...)
		for _, step := range steps {
			if step.Action != nil {
				moves = append(moves, *step.Action)
			}
		}
		return moves
	}
	script.Want(t, movesOf("again"), movesOf("again"))
}

func TestTheSolverBeatsTheOtherBotsOverWholeGames(t *testing.T) {
	t.Parallel()
	for n := 2; n <= 6; n++ {
		for rival, deals := range map[string]int{"odds": 4000 / n, "caller": 100, "random": 100} {
			won := script.Winnings(t, luckyhand.New(), deals, append([]string{"solver"}, seats(n-1, rival)...)...)
			if t.Logf("at %d seats it wins %.2f chips a game from %s", n, won, rival); won <= 0 {
				t.Errorf("it is behind %s at %d seats", rival, n)
			}
		}
	}
}

// BenchmarkWinnings has one bot at a table of the other's, for 30,000 default games.
func BenchmarkWinnings(b *testing.B) {
	for n := 2; n <= 6; n++ {
		for _, bots := range [][2]string{{"solver", "odds"}, {"odds", "solver"}} {
			b.Run(fmt.Sprintf("%d-seats/%s-among-%s", n, bots[0], bots[1]), func(b *testing.B) {
				b.ReportMetric(script.Winnings(b, luckyhand.New(), 30_000/n, append(bots[:1:1], seats(n-1, bots[1])...)...), "chips/game")
			})
		}
	}
}
