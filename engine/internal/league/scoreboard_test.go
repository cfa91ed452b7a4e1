package league

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

var four = []engine.SeatSpec{{Agent: "ada"}, {Agent: "bo"}, {Agent: "cy"}, {Agent: "di"}}

func ended(scores []int, left ...int) (seats []engine.Seat) {
	for i, rank := range engine.Ranks(scores, left) {
		seats = append(seats, engine.Seat{Score: &scores[i], Rank: &rank})
	}
	for _, seat := range left {
		seats[seat-1].Left = true
	}
	return seats
}

func wantOrder(t *testing.T, standings []tournament.Standing, want string) {
	t.Helper()
	got := ""
	for _, s := range standings {
		got += fmt.Sprintf("%d %s %g, ", s.Rank, s.Name, s.Mean)
	}
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAgentThatMissedMostOfItsGamesComesLastWhateverItsMean(t *testing.T) {
	board := newScoreboard(3)
	board.add([]int{0, 1}, ended([]int{30, 10}, 1))
	board.add([]int{1, 2}, ended([]int{20, 20}, 1))
	wantOrder(t, board.standings(four[:3], 2, tournament.ByMean), "1 cy 0, 2 bo -5, 3 ada 10, ")
}

func TestWhereAllCanGainTheScoreItselfRanks(t *testing.T) {
	board := newScoreboard(4)
	board.add([]int{0, 1}, ended([]int{2, 0}))
	board.add([]int{2, 3}, ended([]int{9, 9}))
	wantOrder(t, board.standings(four, 2, tournament.ByMeanScore), "1 cy 0, 1 di 0, 3 ada 1, 4 bo -1, ")
}

func TestTeammatesDoNotMeet(t *testing.T) {
	board, seats := newScoreboard(3), ended([]int{1, 0, 1})
	seats[0].Team, seats[1].Team, seats[2].Team = "red", "blue", "red"
	board.add([]int{2, 1, 0}, seats)
	if got := fmt.Sprint(board.headToHead(four[:3])); got != "[{ada bo 1 0 0} {bo cy 0 1 0}]" {
		t.Error(got)
	}
}

func TestIntervalsCoverTheTrueMeanAboutNineteenTimesInTwenty(t *testing.T) {
	const repeats, skill = 1000, 40
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rounds := range []int{2, 10} {
		schedule, covered := newSchedule(4, 3, rounds), 0
		for range repeats {
			board := newScoreboard(4)
			for game := range 4 * rounds {
				entrants, scores := schedule.Table(1+game/4, game%4, 4), make([]int, 3)
				for seat, entrant := range entrants {
					if scores[seat] = int(math.Round(100 * rng.NormFloat64())); entrant == 0 {
						scores[seat] += 3 * skill
					}
				}
				board.add(entrants, ended(scores))
			}
			// A third of its skill goes into its table's mean.
			if _, interval := board.Leads.estimate(0, 3); interval[0] <= 2*skill && 2*skill <= interval[1] {
				covered++
			}
		}
		if share := float64(covered) / repeats; share < 0.93 || share > 0.99 {
			t.Errorf("after %d rounds the intervals covered %.1f%%", rounds, 100*share)
		} else {
			t.Logf("%d rounds: %.1f%%", rounds, 100*share)
		}
	}
}
