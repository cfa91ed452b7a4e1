package rating

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// queue is a table at which some agents sit, and the anchor takes every other seat.
type queue struct {
	seats, agents int
	few           int     // The size of the smaller of two teams, or 0 for no teams.
	edge          float64 // What that team's part in the game is worth, in logits.
}

// play makes agent 1 the best. A team is as strong as its members together.
func (q queue) play(rng *rand.Rand, count int) (games [][]Result) {
	for range count {
		game, lead := make([]Result, q.seats), q.edge
		for seat, i := range rng.Perm(q.seats) {
			player, strength := house, 0.0
			if i < q.agents {
				player, strength = agent(fmt.Sprint(i+1)), 0.4/float64(i+1)
			}
			switch game[seat].Player = player; {
			case q.few == 0:
				game[seat].Score = int(1e6 * (strength - math.Log(rng.ExpFloat64())))
			case seat < q.few:
				game[seat].Team, lead = "few", lead+strength
			default:
				game[seat].Team, lead = "many", lead-strength
			}
		}
		fewWin := rng.Float64() < 1/(1+math.Exp(-lead))
		for seat := range game {
			if q.few > 0 && fewWin == (seat < q.few) {
				game[seat].Score = 1
			}
		}
		games = append(games, game)
	}
	return games
}

// coverage is the share of short runs whose interval holds the rating that all of them give together.
func (q queue) coverage(repeats, games int) float64 {
	rng := rand.New(rand.NewPCG(uint64(q.seats), uint64(q.agents)))
	var intervals [][2]float64
	var all []Tally
	for range repeats {
		tallies := sum(q.play(rng, games))
		intervals, all = append(intervals, ratingOf(Fit(tallies, house), agent("1")).CI95), append(all, tallies...)
	}
	truth := ratingOf(Fit(merge(all), house), agent("1")).Rating
	missed := slices.DeleteFunc(intervals, func(ci [2]float64) bool { return ci[0] <= truth && truth <= ci[1] })
	return 1 - float64(len(missed))/float64(repeats)
}

func TestIntervalsCoverAtLargeTablesAndInTeams(t *testing.T) {
	for _, q := range []queue{
		{seats: 2, agents: 1}, {seats: 6, agents: 1}, {seats: 6, agents: 5}, {seats: 10, agents: 1}, {seats: 10, agents: 4},
		{seats: 5, agents: 1, few: 1}, {seats: 7, agents: 1, few: 2, edge: 1}, {seats: 7, agents: 6, few: 2},
		{seats: 10, agents: 3, few: 2, edge: -1}, {seats: 10, agents: 1, few: 5},
	} {
		share := q.coverage(400, 60)
		if t.Logf("%+v: %.1f%%", q, 100*share); share < 0.925 || share > 0.98 {
			t.Errorf("%+v: the intervals covered %.1f%%", q, 100*share)
		}
	}
}

func TestAnAgentThatPlaysLikeTheAnchorRatesLikeItThoughOneTeamMostlyWins(t *testing.T) {
	var games [][]Result
	for seat := range 7 {
		game := slices.Repeat([]Result{{Player: house, Team: "many"}}, 7)
		game[0], game[1] = Result{Player: house, Score: 1, Team: "few"}, Result{Player: house, Score: 1, Team: "few"}
		game[seat].Player = agent("Nova")
		games = append(games, game)
	}
	if got := ratingOf(Fit(sum(games), house), agent("Nova")); got.Rating != anchorRating || got.MeanScore != 0.29 {
		t.Errorf("got %+v", got)
	}
}

func TestTeammatesAreNotCompared(t *testing.T) {
	a, b, c := agent("a"), agent("b"), agent("c")
	pairs := slices.DeleteFunc(Tallies([]Result{{Player: a, Score: 1, Team: "x"}, {Player: b, Team: "y"}, {Player: c, Score: 1, Team: "x"}}), func(t Tally) bool { return t.A == t.B })
	if want := []Tally{{A: a, B: b, Wins: 560}, {A: b, B: c, Losses: 560}}; !slices.Equal(pairs, want) {
		t.Errorf("got %+v, want %+v", pairs, want)
	}
	if got := Tallies([]Result{{Player: a, Score: 1, Team: "x"}, {Player: b, Score: 1, Team: "x"}}); len(got) != 2 {
		t.Errorf("one team alone gave %+v", got)
	}
}

func TestWithNoTeamsAResultWeighsWhatStoredTalliesGaveIt(t *testing.T) {
	for seats := 2; seats <= 10; seats++ {
		if got, want := weight(sidesOf(make([]Result, seats))), 3*840/(seats+1); got != want {
			t.Errorf("at %d seats it weighs %d, want %d", seats, got, want)
		}
	}
}

func TestWhereAllCanGainSpiteDoesNotPay(t *testing.T) {
	generous := []Result{{Player: agent("generous"), Score: 7}, {Player: house, Score: 8}}
	spiteful := []Result{{Player: agent("spiteful"), Score: 1}, {Player: house, Score: 0}}
	tallies := sum(slices.Repeat([][]Result{generous, spiteful}, 100))
	if first := Fit(tallies, house)[0]; first.Name != "spiteful" {
		t.Errorf("by rating, the first is %+v", first)
	}
	ratings := fitMeans(tallies, house)
	if first, last := ratings[0], ratings[2]; first.Name != "generous" || first.Provisional || last.Rank != 3 || last.MeanScoreCI95[1] >= first.MeanScoreCI95[0] {
		t.Errorf("got %+v", ratings)
	}
}

func TestAMeansIntervalCoversFromTheFirstFewGames(t *testing.T) {
	// One game in five ends with nothing, and the others give 6 to 9.
	const repeats, truth = 1000, 0.8 * 7.5
	rng := rand.New(rand.NewPCG(9, 10))
	play := func(player Player, count int) (games [][]Result) {
		for range count {
			agreed := min(rng.IntN(5), 1)
			games = append(games, []Result{{Player: player, Score: agreed * (6 + rng.IntN(4))}, {Player: house, Score: agreed * (6 + rng.IntN(4))}})
		}
		return games
	}
	for _, games := range []int{1, 3, 10, 30, 100} {
		covered := 0
		for range repeats {
			tallies := sum(append(play(agent("Nova"), games), play(agent("other"), 20)...))
			if ci := ratingOf(fitMeans(tallies, house), agent("Nova")).MeanScoreCI95; ci[0] <= truth && truth <= ci[1] {
				covered++
			}
		}
		if t.Log(games, covered); covered < 925 || (games >= 30 && covered > 975) {
			t.Errorf("after %d games, %d of %d intervals covered", games, covered, repeats)
		}
	}
}

func TestATallyStoredWithoutMomentsCarriesOver(t *testing.T) {
	var stored Tally
	if err := json.Unmarshal([]byte(`{"a":{"name":"Nova"},"b":{"name":"Nova"},"games":97,"seats":97,"score":485}`), &stored); err != nil {
		t.Fatal(err)
	}
	for _, score := range []int{1, 5, 9} {
		stored = stored.Plus(Tallies([]Result{{Player: agent("Nova"), Score: score}})[0])
	}
	// The three new scores give a variance of 13.5, and t is 2.776 for four degrees of freedom.
	if got := fitMeans([]Tally{stored}, house)[0]; got.Games != 100 || got.MeanScore != 5 || got.MeanScoreCI95 != [2]float64{3.98, 6.02} {
		t.Errorf("got %+v", got)
	}
}

// fitMeans is Fit for a game in which all sides can gain.
func fitMeans(tallies []Tally, anchor Player) []Rating {
	return fieldOf(tallies).Fit(anchor, ByMeanScore, nil).Ratings()
}
