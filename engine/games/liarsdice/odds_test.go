package liarsdice

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine/games/internal/script"
)

func TestTheChanceOfABidIsWhatCountingEveryRollGives(t *testing.T) {
	const rolls = 6 * 6 * 6 * 6
	for _, wildOnes := range []bool{true, false} {
		rollsWith := make([]float64, 6)
		for roll := range rolls {
			found, _ := countFace([]int{roll%6 + 1, roll/6%6 + 1, roll/36%6 + 1, roll/216 + 1}, 4, wildOnes)
			for k := range found + 1 {
				rollsWith[k]++
			}
		}
		if got := chancesOfAtLeast(4, wildOnes); !slices.EqualFunc(got, rollsWith, func(chance, count float64) bool { return math.Abs(chance*rolls-count) < 1e-9 }) {
			t.Errorf("with wild ones %t, the chances are %v, and the counts %v", wildOnes, got, rollsWith)
		}
	}
}

func TestOddsChallengesABidThatMustBeFalseAndNeverOneThatItHolds(t *testing.T) {
	for standing, action := range map[bid]string{{Count: 3, Face: 5}: "challenge", {Count: 2, Face: 3}: "bid"} {
		tb := rolled(t, wild, []int{2, 2}, []int{3, 3})
		tb.play(bidOf(standing.Count, standing.Face))
		script.Want(t, oddsBot(tb.View(2), rand.New(rand.NewPCG(1, 1))).Name, action)
	}
}

func TestOddsBeatsRandomAndCaller(t *testing.T) {
	const games = 480
	for _, rival := range []string{"random", "caller"} {
		for _, seats := range []int{2, 4, 6} {
			wins := 0
			for game := range games {
				bots, own := slices.Repeat([]string{rival}, seats), game%seats
				bots[own] = "odds"
				if end := script.BotGame(t, New(), fmt.Sprint(rival, game), bots...); *end.Seats[own].Rank == 1 {
					wins++
				}
			}
			low, high := wilsonInterval(float64(wins), games)
			t.Logf("against %s at %d seats, odds wins %d of %d (%.1f%% to %.1f%%)", rival, seats, wins, games, 100*low, 100*high)
			if low < 0.9 {
				t.Error("want it to be sure of winning nine games in ten")
			}
		}
	}
}

// wilsonInterval is a 95% interval for a share, which keeps its width when every game is won.
func wilsonInterval(wins, games float64) (low, high float64) {
	const z = 1.96
	middle, spread := wins+z*z/2, z*math.Sqrt(wins*(games-wins)/games+z*z/4)
	return (middle - spread) / (games + z*z), (middle + spread) / (games + z*z)
}
