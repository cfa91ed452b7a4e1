package server_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
)

// foldingGame is a queue's table of three, where each of five hands takes two folds.
type foldingGame struct {
	seats []*client.Table
	view  *engine.View
}

const foldsInAGame = 10

func (g *foldingGame) fold(t *testing.T, times int) (err error) {
	for ; times > 0 && err == nil; times-- {
		g.view, err = g.seats[g.view.ToAct[0]-1].Act(t.Context(), engine.Move{Action: engine.Action{Name: "fold"}, Turn: &g.view.Turn})
	}
	return err
}

// loseRatingReplies loses the first reply to one write in three. For one write of
// the ratings in twelve it loses the retries' too, so that the server cannot tell.
func loseRatingReplies(proxy *standin.Proxy) (unheard *atomic.Int32) {
	toLose, writes, unheard := map[string]int{}, 0, new(atomic.Int32)
	proxy.Inject(func(call standin.Call) standin.Fault {
		request := string(call.Request)
		if _, seen := toLose[request]; !seen && call.Operation != "Query" && call.Operation != "GetItem" {
			toLose[request] = 0
			if writes++; writes%12 == 0 && bytes.Contains(call.Request, []byte(`"r#`)) {
				toLose[request] = 5
				unheard.Add(1)
			} else if writes%3 == 0 {
				toLose[request] = 1
			}
		}
		if toLose[request] > 0 {
			toLose[request]--
			return standin.LoseReply
		}
		return standin.NoFault
	})
	return unheard
}

// ratingsOf counts each game once, with no store.
func ratingsOf(games []foldingGame) []rating.Rating {
	sums := map[[2]rating.Player]rating.Tally{}
	for _, game := range games {
		var results []rating.Result
		for _, seat := range game.view.Seats {
			results = append(results, rating.Result{Player: rating.Player{Name: seat.Name}, Score: *seat.Score})
		}
		for _, tally := range rating.Tallies(results) {
			pair := [2]rating.Player{tally.A, tally.B}
			sums[pair] = sums[pair].Plus(tally)
		}
	}
	return rating.Fit(slices.Collect(maps.Values(sums)), rating.Player{Name: "odds", Bot: true})
}

// awaitRetirement returns once no session has an alarm, and so all rating is over.
func awaitRetirement(t *testing.T, store arena.Store) {
	for giveUp, left := time.Now().Add(2*time.Minute), 1; left > 0; time.Sleep(200 * time.Millisecond) {
		left = 0
		for alarm, err := range store.Due(t.Context(), time.Now().Add(time.Hour)) {
			must(alarm, err)
			left++
		}
		if time.Now().After(giveUp) {
			t.Fatalf("%d sessions still have an alarm", left)
		}
	}
}

func TestRatedGamesEndingAtOnceThroughTwoServersEachCountOnceThoughRepliesAreLost(t *testing.T) {
	t.Parallel()
	proxy := startDynamoDB(t)
	open := func() arena.Store { return dynamodb.New(standin.Config(proxy.URL), "parlor") }
	urls := [2]string{serveWithAccess(t, open(), "open"), serveWithAccess(t, open(), "open")}
	agents, games := registerAcross(t, urls, 5), make([]foldingGame, 12)
	for i := range games {
		for seat := range 3 {
			agent := agents[(i+seat)%len(agents)]
			games[i].view = must(agent.Queue(t.Context(), "lucky-hand"))
			games[i].seats = append(games[i].seats, agent.Table(games[i].view.ID, ""))
		}
	}
	atOnce(t, len(games), func(i int) error { return games[i].fold(t, foldsInAGame-1) })
	unheard := loseRatingReplies(proxy)
	atOnce(t, len(games), func(i int) error { return games[i].fold(t, 1) })
	awaitRetirement(t, open())
	if unheard.Load() == 0 {
		t.Error("no write of the ratings went unheard")
	}

	want := arena.Leaderboard{Game: "lucky-hand", RulesVersion: 1, Anchor: "odds", Games: len(games), Players: len(agents), Ratings: ratingsOf(games)}
	want.Ranking = arena.Ranking{RankedBy: rating.ByRating, Unit: "chips"}
	for _, url := range urls {
		var got arena.Leaderboard
		response, err := http.Get(url + "/api/leaderboard")
		if err != nil {
			t.Fatal(err)
		}
		must(0, json.NewDecoder(response.Body).Decode(&got))
		_ = response.Body.Close()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the leaderboard (-want +got):\n%s", diff)
		}
	}
}
