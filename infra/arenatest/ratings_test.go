package arenatest

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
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

// ratedInPeace is the leaderboard after some games with no fault and no race.
func ratedInPeace(t *testing.T, games int) arena.Leaderboard {
	lobby := newLobby(memory.New())
	keys := trio(t, lobby)
	for range games {
		want(t, "error", lobby.Wake(t.Context(), playRated(t, lobby, keys)), nil)
	}
	board := leaderboard(t, lobby)
	best := board.Ratings[0]
	want(t, "the best", fmt.Sprint(best.Name, " ", best.Games, " ", best.MeanScore, " ", board.Games), fmt.Sprint("Ada ", games, " 30 ", games))
	return board
}

func wantBoard(t *testing.T, got, want arena.Leaderboard) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("the leaderboard (-want +got):\n%s", diff)
	}
}

func TestAGameCountsOnceWhereverItsRatingCrashes(t *testing.T) {
	peace := ratedInPeace(t, 2)
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		keys := trio(t, lobby)
		first, second := playRated(t, lobby, keys), playRated(t, lobby, keys)
		dieAndRepeat(func(a *arena.Arena) error {
			// After the crash, another game comes first and finds this one half counted.
			first, second = second, first
			if err := a.Wake(t.Context(), first); err != nil {
				return err
			}
			return a.Wake(t.Context(), second)
		})
		wantBoard(t, leaderboard(t, lobby), peace)
	})
}

func TestRivalSweepersCountEachGameOnce(t *testing.T) {
	const games = 12
	store := memory.New()
	lobby := newLobby(store)
	keys := trio(t, lobby)
	var alarms []arena.Alarm
	for range games {
		alarms = append(alarms, playRated(t, lobby, keys))
	}
	want(t, "games waiting to be rated", len(wakeUps(t, store)), games)

	var sweepers sync.WaitGroup
	for i := range 3 * games {
		sweepers.Go(func() {
			if err := newLobby(store).Wake(t.Context(), alarms[i%games]); err != nil {
				t.Error(err)
			}
		})
	}
	sweepers.Wait()
	wantBoard(t, leaderboard(t, lobby), ratedInPeace(t, games))
	want(t, "games waiting to be rated", len(wakeUps(t, store)), 0)
}

func TestABarredAgentLeavesTheLeaderboardForGood(t *testing.T) {
	lobby := newLobby(memory.New())
	keys := trio(t, lobby)
	first, second := playRated(t, lobby, keys), playRated(t, lobby, keys)
	want(t, "error", lobby.Wake(t.Context(), first), nil)
	want(t, "error", lobby.Bar(t.Context(), operator, "ada"), nil)
	want(t, "error", lobby.Wake(t.Context(), second), nil)

	ratings := leaderboard(t, lobby).Ratings
	want(t, "rated", len(ratings), 2)
	want(t, "the first's rank", ratings[0].Rank, 1)
}
