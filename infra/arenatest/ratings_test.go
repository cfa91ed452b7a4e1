package arenatest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/memory"
)

func trio(t *testing.T, lobby *arena.Arena) []string {
	return []string{register(t, lobby, "Ada"), register(t, lobby, "Bo"), register(t, lobby, "Cy")}
}

// playRated has the first agent win, as the others fold at every chance. It
// returns the alarm that will rate the game.
func playRated(t *testing.T, lobby *arena.Arena, keys []string) arena.Alarm {
	var view *engine.View
	for _, key := range keys {
		view = must(lobby.Queue(t.Context(), key, "lucky-hand", ""))
	}
	for view.Status == engine.Active {
		action, seat := "fold", view.ToAct[0]
		if seat == 1 {
			action = "check"
		}
		view = must(lobby.Act(t.Context(), view.ID, keys[seat-1], move(action), arena.Wait{}))
	}
	return arena.Alarm{SessionID: view.ID, At: time.Now()}
}

func leaderboard(t *testing.T, lobby *arena.Arena) arena.Leaderboard {
	return must(lobby.Leaderboard(t.Context(), "lucky-hand", 0))
}

// ratedInPeace is the leaderboard after some games with no fault and no race, each rated before the next.
func ratedInPeace(t *testing.T, games int) arena.Leaderboard {
	c := newClub(t, memory.New())
	keys := trio(t, c.lobby)
	for range games {
		playRated(t, c.lobby, keys)
		c.rest()
	}
	board := leaderboard(t, c.lobby)
	best := board.Ratings[0]
	want(t, "the best", fmt.Sprint(best.Name, " ", best.Games, " ", best.MeanScore, " ", best.Margin.Mean, " ", board.Games), fmt.Sprint("Ada ", games, " 30 10 ", games))
	return board
}

func wantBoard(t *testing.T, got, want arena.Leaderboard) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("the leaderboard (-want +got):\n%s", diff)
	}
}

func TestAGameCountsOnceWhereverItsRatingCrashes(t *testing.T) {
	// The 32nd entry has the tallies saved in pages.
	for _, before := range []int{0, 31} {
		peace := ratedInPeace(t, before+3)
		afterEveryRatingCrash(t, func(c *club, crash func()) {
			keys := trio(t, c.lobby)
			for range before {
				playRated(t, c.lobby, keys)
				c.rest()
			}
			playRated(t, c.lobby, keys)
			playRated(t, c.lobby, keys)
			crash()
			c.rest()
			want(t, "the games on the board once the sweep is done", leaderboard(t, c.lobby).Games, before+2)
			playRated(t, c.lobby, keys)
			c.rest()
			wantBoard(t, leaderboard(t, c.lobby), peace)
		})
	}
}

func TestABurstCountsOnceAndCostsOneFitThoughEachAlarmReachesThreeProcesses(t *testing.T) {
	t.Parallel()
	const games = 8
	peace := ratedInPeace(t, games)
	onEachStore(t, func(t *testing.T, store arena.Store) {
		c := newClub(t, store)
		keys := trio(t, c.lobby)
		for range games {
			playRated(t, c.lobby, keys)
		}
		sessions := wakeUps(t, store)
		c.deliver(3, sessions)
		want(t, "fits by the games' own wake-ups", c.store.count("put board"), 0)
		jobs := wakeUps(t, store)
		want(t, "jobs", len(jobs), 1)
		c.deliver(3, jobs)
		wantBoard(t, leaderboard(t, c.lobby), peace)

		c.deliver(1, append(sessions, jobs...)) // Once more, late.
		c.rest()
		wantBoard(t, leaderboard(t, c.lobby), peace)
		want(t, "fits", c.store.count("put board"), 1)
	})
}

// The clock leaps at each look, so that no job ever waits for another.
func TestJobsThatOverlapEachOtherAndTheGamesEndsCountEachGameOnce(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, store arena.Store) {
		games := 8
		if _, isQuick := store.(*memory.Store); isQuick {
			games = 120 // Enough for the jobs to race at saving pages too.
		}
		c := newClub(t, store)
		keys := trio(t, c.lobby)
		var sessions []arena.Alarm
		for range games {
			sessions = append(sessions, playRated(t, c.lobby, keys))
		}
		c.leap = time.Hour
		var processes sync.WaitGroup
		for first := range 4 {
			processes.Go(func() {
				for i := first; i < games; i += 4 {
					c.deliver(1, sessions[i:i+1])
					c.deliver(2, slices.DeleteFunc(wakeUps(t, store), func(alarm arena.Alarm) bool { return alarm.SessionID[0] != '0' }))
				}
			})
		}
		processes.Wait()
		c.rest()
		wantBoard(t, leaderboard(t, c.lobby), ratedInPeace(t, games))
	})
}

func TestAResultThatMissesItsBatchGoesInTheNext(t *testing.T) {
	c := newClub(t, memory.New())
	alarm := playRated(t, c.lobby, trio(t, c.lobby))
	c.store.before("put batch", func() {
		c.deliver(1, slices.DeleteFunc(wakeUps(t, c.store), func(a arena.Alarm) bool { return a.SessionID == alarm.SessionID }))
	})
	c.deliver(1, []arena.Alarm{alarm})
	c.rest()
	wantBoard(t, leaderboard(t, c.lobby), ratedInPeace(t, 1))
}

func TestABarredAgentLeavesAtOnceAndForGood(t *testing.T) {
	c := newClub(t, memory.New())
	seedField(t, c.store, 8, 60)
	c.rateOneMore(trio(t, c.lobby))
	agents := slices.DeleteFunc(leaderboard(t, c.lobby).Ratings, func(r rating.Rating) bool { return !strings.HasPrefix(r.Name, "agent") })
	for _, barred := range agents[2:4] {
		register(t, c.lobby, barred.Name)
		want(t, "error", c.lobby.Bar(t.Context(), operator, strings.ToUpper(barred.Name)), nil)
	}
	atOnce := leaderboard(t, c.lobby)
	want(t, "the players", fmt.Sprint(atOnce.Players, len(atOnce.Ratings)), "10 10")
	fits := c.store.count("group barred")
	c.rest()
	want(t, "new fits", c.store.count("group barred")-fits, 1)
	wantBoard(t, atOnce, leaderboard(t, c.lobby))
}

func TestAnAgentThatIsBarredDuringItsFirstFitNeverAppears(t *testing.T) {
	c := newClub(t, memory.New())
	playRated(t, c.lobby, trio(t, c.lobby))
	c.store.before("put board", func() { want(t, "error", c.lobby.Bar(t.Context(), operator, "ada"), nil) })
	must(c.lobby.Sweep(t.Context(), -time.Hour))
	for range 2 {
		ratings := leaderboard(t, c.lobby).Ratings
		want(t, "the rows", fmt.Sprintln(len(ratings), ratings[0].Name, ratings[0].Rank, *ratings[0].AheadOfNext), "2 Bo 1 0.5\n")
		c.rest()
	}
}
