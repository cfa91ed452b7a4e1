package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// finishes repeats a game that ends in the order given.
func finishes(times int, players ...Player) [][]Result {
	var game []Result
	for place, player := range players {
		game = append(game, Result{Player: player, Score: -place})
	}
	return slices.Repeat([][]Result{game}, times)
}

// even has two players win half of their games each.
func even(games int, a, b Player) [][]Result {
	return slices.Concat(finishes(games/2, a, b), finishes(games-games/2, b, a))
}

func namesOf(ratings []Rating) (names string) {
	for _, r := range ratings {
		if names += fmt.Sprint(" ", r.Rank, ".", r.Name); r.Provisional {
			names += "?"
		}
	}
	return names[1:]
}

func TestPlayersSettleOutwardFromTheAnchor(t *testing.T) {
	a, b, c := agent("a"), agent("b"), agent("c")
	for name, test := range map[string]struct {
		games [][]Result
		want  string
	}{
		"a chain":                    {slices.Concat(even(30, house, a), even(30, a, b), even(30, b, c)), "1.odds 1.a 1.b 1.c"},
		"a chain with a short start": {slices.Concat(even(28, house, a), even(300, a, b), even(300, b, c)), "1.odds 2.a? 2.b? 2.c?"},
		"a chain with a short link":  {slices.Concat(even(30, house, a), even(28, a, b), even(300, b, c)), "1.odds 1.a 3.b? 3.c?"},
		"games with several":         {slices.Concat(even(30, house, a), even(16, house, b), even(14, a, b)), "1.odds 1.a 1.b"},
		"half the rivals, 58 times":  {slices.Concat(finishes(29, a, house, b), finishes(29, b, house, a)), "1.odds 2.a? 2.b?"},
		"half the rivals, 60 times":  {slices.Concat(finishes(30, a, house, b), finishes(30, b, house, a)), "1.odds 1.a 1.b"},
		"99 wins in a row":           {finishes(99, a, house), "1.odds 2.a?"},
		"100 wins in a row":          {finishes(100, a, house), "1.a 2.odds"},
	} {
		if got := namesOf(Fit(sum(test.games), house)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestBeatingTwoFreshAccountsAHundredTimesRanksBelowEverySettledAgent(t *testing.T) {
	weak, cheat := agent("weak"), agent("cheat")
	tallies := sum(slices.Concat(finishes(10, weak, house), finishes(30, house, weak), finishes(100, cheat, agent("x"), agent("y"))))
	for _, fit := range []func([]Tally, Player) []Rating{Fit, fitMeans} {
		if got, want := namesOf(fit(tallies, house)), "1.odds 2.weak 3.cheat? 4.x? 5.y?"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASettledAgentGainsNothingByBeatingThrowAwayAccounts(t *testing.T) {
	honest := league{agents: 5, step: 30}.play(rand.New(rand.NewPCG(11, 12)), 300)
	cheat := agent("a1")
	before := ratingOf(Fit(sum(honest), house), cheat)
	// After enough games the accounts are settled themselves, by the agent that beats them.
	for gamesEach, settled := range map[int]bool{5: false, 300: true} {
		games := honest
		for i := range 20 {
			games = slices.Concat(games, finishes(gamesEach, cheat, agent(fmt.Sprint("x", i)), agent(fmt.Sprint("y", i))))
		}
		ratings := Fit(sum(games), house)
		after := ratingOf(ratings, cheat)
		if after.Provisional || after.Rating != before.Rating || math.Abs(after.CI95[0]-before.CI95[0]) > 0.1 || ratingOf(ratings, agent("x0")).Provisional == settled {
			t.Errorf("with %d games each, %+v became %+v, beside %+v", gamesEach, before, after, ratingOf(ratings, agent("x0")))
		}
	}
}

func TestASeatThatLeftLosesToAllThatStayedButKeepsItsScore(t *testing.T) {
	a, b, c := agent("a"), agent("b"), agent("c")
	tallies := Tallies([]Result{{Player: a, Score: 50, Left: true}, {Player: b, Score: 1}, {Player: c, Score: 9, Left: true}})
	if got := ratingOf(Fit(tallies, house), a); got.Rank != 2 || got.MeanScore != 50 || got.Margin.Mean != 30 {
		t.Errorf("got %+v", got)
	}
	pairs := slices.DeleteFunc(tallies, func(t Tally) bool { return t.A == t.B })
	if want := []Tally{{A: a, B: b, Losses: 630}, {A: a, B: c, Wins: 315, Losses: 315}, {A: b, B: c, Wins: 630}}; !slices.Equal(pairs, want) {
		t.Errorf("got %+v, want %+v", pairs, want)
	}
}

func TestALadderOfAccountsSettlesOnlyItsFirstRungsAndMovesNobodyElse(t *testing.T) {
	honest := slices.Concat(finishes(170, agent("good"), house), finishes(30, house, agent("good")))
	games := slices.Concat(honest, even(40, house, agent("0")))
	for rung := range 60 {
		games = append(games, finishes(100, agent(fmt.Sprint(rung+1)), agent(fmt.Sprint(rung)))...)
	}
	ratings := Fit(sum(games), house)
	if got, want := ratingOf(ratings, agent("good")), ratingOf(Fit(sum(honest), house), agent("good")); got.Rating != want.Rating {
		t.Errorf("the ladder moved an honest rating from %v to %v", want.Rating, got.Rating)
	}
	if ratingOf(ratings, agent("3")).Provisional || !ratingOf(ratings, agent("4")).Provisional {
		t.Errorf("got %s", namesOf(ratings))
	}
}

func TestASettledAgentStaysSoAfterAGameWithMoreRivalsThanItsOthers(t *testing.T) {
	game := func(own, team string, rival func(int) Player, score int) []Result {
		results := []Result{{Player: agent("me"), Team: own, Score: score}}
		for i, other := range strings.Fields(team) {
			if results = append(results, Result{Player: rival(i), Team: other, Score: score}); other != own {
				results[i+1].Score = 1 - score
			}
		}
		return results
	}
	bots, fresh := func(int) Player { return house }, func(i int) Player { return agent(fmt.Sprint(i)) }
	games := slices.Repeat([][]Result{game("many", "many many many few few", bots, 0), game("many", "many many many few few", bots, 1)}, 15)
	games = slices.Concat(games, slices.Repeat([][]Result{game("few", "few many many many many", fresh, 1)}, 200))
	if got := ratingOf(Fit(sum(games), house), agent("me")); got.Provisional {
		t.Errorf("got %+v", got)
	}
}

func TestGamesAmongAgentsLeaveTheHouseMarginAlone(t *testing.T) {
	games := even(40, house, agent("a"))
	before := *ratingOf(Fit(sum(games), house), agent("a")).HouseMargin
	games = append(games, []Result{{Player: agent("a"), Score: 1000}, {Player: agent("b")}})
	if after := *ratingOf(Fit(sum(games), house), agent("a")).HouseMargin; after != before {
		t.Errorf("%+v became %+v", before, after)
	}
}
