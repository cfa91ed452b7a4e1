package rating

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var house = Player{Name: "odds", Bot: true}

func agent(name string) Player { return Player{Name: name} }

func sum(games [][]Result) []Tally {
	var tallies []Tally
	for _, game := range games {
		tallies = append(tallies, Tallies(game)...)
	}
	return merge(tallies)
}

func merge(tallies []Tally) []Tally {
	sums := map[[2]Player]Tally{}
	for _, t := range tallies {
		sums[[2]Player{t.A, t.B}] = sums[[2]Player{t.A, t.B}].Plus(t)
	}
	return slices.Collect(maps.Values(sums))
}

func ratingOf(ratings []Rating, player Player) Rating {
	return ratings[slices.IndexFunc(ratings, func(r Rating) bool { return r.Player == player })]
}

// league has the anchor and agents, each step points better than the last.
type league struct {
	agents int
	step   float64
}

func (l league) player(i int) (Player, float64) {
	if i == 0 {
		return house, anchorRating
	}
	return agent(fmt.Sprint("a", i)), anchorRating + l.step*float64(i)
}

// play seats three at random. With Gumbel luck, each pair follows Bradley–Terry.
func (l league) play(rng *rand.Rand, count int) (games [][]Result) {
	for range count {
		var game []Result
		for _, i := range rng.Perm(l.agents + 1)[:3] {
			player, truth := l.player(i)
			game = append(game, Result{Player: player, Score: int(1e6 * (truth/eloPerLogit - math.Log(rng.ExpFloat64())))})
		}
		games = append(games, game)
	}
	return games
}

func TestRatingsRecoverTheKnownOrder(t *testing.T) {
	l := league{agents: 7, step: 60}
	for place, got := range Fit(sum(l.play(rand.New(rand.NewPCG(1, 2)), 4000)), house) {
		if want, truth := l.player(l.agents - place); got.Player != want || math.Abs(got.Rating-truth) > 35 || got.Provisional {
			t.Errorf("place %d is %+v, want %s near %.0f", place+1, got, want.Name, truth)
		}
	}
}

func TestIntervalsCoverTheTruthAboutNineteenTimesInTwenty(t *testing.T) {
	l, rng, covered := league{agents: 4, step: 40}, rand.New(rand.NewPCG(3, 4)), 0
	const repeats = 1000
	for repeat := range repeats {
		player, truth := l.player(1 + repeat%l.agents)
		if ci := ratingOf(Fit(sum(l.play(rng, 150)), house), player).CI95; ci[0] <= truth && truth <= ci[1] {
			covered++
		}
	}
	if share := float64(covered) / repeats; share < 0.93 || share > 0.97 {
		t.Errorf("the intervals covered %.1f%%", 100*share)
	}
}

func TestTheSameResultsInAnotherOrderGiveTheSameRatings(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	games := league{agents: 9, step: 30}.play(rng, 200)
	want := Fit(sum(games), house)
	rng.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	for _, game := range games {
		slices.Reverse(game)
	}
	if diff := cmp.Diff(want, Fit(sum(games), house)); diff != "" {
		t.Error(diff)
	}
}

func TestThreeWinsOutOfThreeAreFiniteWideAndProvisional(t *testing.T) {
	ratings := Fit(sum(slices.Repeat([][]Result{{{Player: agent("Nova"), Score: 40}, {Player: house, Score: 15}, {Player: house, Score: 5}}}, 3)), house)
	if got := ratings[1]; got.Name != "Nova" || got.Rating < 1100 || got.Rating > 1600 || got.CI95[1]-got.CI95[0] < 500 || !got.Provisional {
		t.Errorf("got %+v", got)
	}
	if got := ratings[0]; got.Player != house || got.CI95 != [2]float64{1000, 1000} || got.Games != 3 || got.MeanScore != 10 || *got.AheadOfNext > 0.2 {
		t.Errorf("the anchor is %+v", got)
	}
}

func TestThreeWinsToOneAreWorth191Points(t *testing.T) {
	win, loss := []Result{{Player: agent("Nova"), Score: 1}, {Player: house, Score: 0}}, []Result{{Player: agent("Nova"), Score: 0}, {Player: house, Score: 1}}
	got := Fit(sum(slices.Repeat([][]Result{win, win, win, loss}, 2500)), house)[0]
	// 400·log10(3), and 1.96·(400/ln 10)/√(10,000·¾·¼) each way.
	if got.Rating != 1190.8 || got.CI95 != [2]float64{1183, 1198.7} {
		t.Errorf("got %+v", got)
	}
}

func TestAFieldThatNeverMetTheAnchorStaysProvisional(t *testing.T) {
	tied := []Result{{Player: agent("a"), Score: 1}, {Player: agent("b"), Score: 1}, {Player: agent("c"), Score: 1}}
	for _, got := range Fit(sum(slices.Repeat([][]Result{tied}, 500)), house) {
		if got.Rating != 1000 || got.Rank != 1 || !got.Provisional {
			t.Errorf("got %+v", got)
		}
	}
}
