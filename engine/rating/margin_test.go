package rating

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAMarginIsTheScoreLessTheTablesMean(t *testing.T) {
	nova, vera := agent("Nova"), agent("Vera")
	ratings := Fit(sum([][]Result{
		{{Player: nova, Score: 14}, {Player: house, Score: 26}, {Player: house, Score: 20}},
		{{Player: nova, Score: 41}, {Player: vera, Score: 20}, {Player: house, Score: 0}},
	}), house)
	if got := ratingOf(ratings, nova); got.Margin.Mean != 7.33 || got.Margin.Games != 2 || got.HouseMargin.Mean != -6 || got.HouseMargin.Games != 1 {
		t.Errorf("Nova has %+v and %+v", got.Margin, got.HouseMargin)
	}
	if got := ratingOf(ratings, vera); got.Margin.Mean != -0.33 || got.Margin.CI95[1] < 10 || got.HouseMargin != nil {
		t.Errorf("Vera has %+v and %+v", got.Margin, got.HouseMargin)
	}
	if got := ratingOf(ratings, house); got.Margin.Mean != -8.67 || got.Margin.Games != 2 || got.HouseMargin != nil {
		t.Errorf("the house has %+v and %+v", got.Margin, got.HouseMargin)
	}
}

func TestAMarginCountsOnlyTheGamesThatHaveOne(t *testing.T) {
	nova := agent("Nova")
	released := Tally{A: nova, B: nova, Games: 97, Seats: 97, Score: 485}
	if got := Fit([]Tally{released}, house)[0]; got.Margin != nil || got.HouseMargin != nil {
		t.Errorf("got %+v", got)
	}
	tallies := merge(append(Tallies([]Result{{Player: nova, Score: 3}, {Player: house}}), released))
	if got := ratingOf(Fit(tallies, house), nova); got.Games != 98 || got.Margin.Games != 1 || got.Margin.Mean != 1.5 {
		t.Errorf("got %+v with %+v", got, got.Margin)
	}
}

func TestAMarginsIntervalCovers(t *testing.T) {
	// Nova mostly loses 3, and one time in five wins 9.
	const repeats, truth = 1000, -0.6
	rng := rand.New(rand.NewPCG(21, 22))
	play := func(player Player, count int) (games [][]Result) {
		for range count {
			won := []int{-3, -3, -3, -3, 9}[rng.IntN(5)]
			games = append(games, []Result{{Player: player, Score: 20 + won}, {Player: house, Score: 20 - won}, {Player: house, Score: 20}})
		}
		return games
	}
	for _, games := range []int{1, 10, 30, 100} {
		covered := 0
		for range repeats {
			tallies := sum(slices.Concat(play(agent("Nova"), games), play(agent("other"), 20)))
			if ci := ratingOf(Fit(tallies, house), agent("Nova")).HouseMargin.CI95; ci[0] <= truth && truth <= ci[1] {
				covered++
			}
		}
		if t.Log(games, covered); covered < 925 || (games >= 30 && covered > 975) {
			t.Errorf("after %d games, %d of %d intervals covered", games, covered, repeats)
		}
	}
}
