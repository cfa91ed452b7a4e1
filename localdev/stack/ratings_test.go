package main

import (
	"context"
	"encoding/json"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

// playTogether seats each agent by take, and has them all fold until the end.
func playTogether(t *testing.T, agents []*client.Client, take func(*client.Client) string) {
	players, ctx := errgroup.WithContext(t.Context())
	for _, agent := range agents {
		table := agent.Table(take(agent), "")
		players.Go(func() error {
			_, err := table.Play(ctx, func(context.Context, *engine.View) (engine.Move, error) {
				return engine.Move{Action: engine.Action{Name: "fold"}}, nil
			})
			return err
		})
	}
	must(0, players.Wait())(t)
}

func fetch[T any](t *testing.T, url string) (value T) {
	t.Helper()
	must(0, json.Unmarshal([]byte(send("GET", url, "", "").want(t, 200).body), &value))(t)
	return value
}

// rateAGameWhoseAlarmComesTwice also plays a game outside the queue, which must not count.
func rateAGameWhoseAlarmComesTwice(t *testing.T) []lambdastack.Invocation {
	d, began := deploy(t, lambdastack.Config{LoseSchedules: true}), time.Now()
	var agents []*client.Client
	for _, name := range []string{"Ada", "Ben", "Cy"} {
		agents = append(agents, client.New(d.URL, d.register(t, name)))
	}
	friendly := d.create(t, `{"game":"lucky-hand","seats":[{"open":true},{"open":true},{"open":true}],"options":{"hands":1}}`)
	playTogether(t, agents, func(agent *client.Client) string { return must(agent.Join(t.Context(), friendly.ID, ""))(t).ID })
	playTogether(t, agents, func(agent *client.Client) string { return must(agent.Queue(t.Context(), "lucky-hand"))(t).ID })
	if board := fetch[arena.Leaderboard](t, d.URL+"/api/leaderboard"); board.Games != 0 {
		t.Errorf("before any alarm the leaderboard is %+v", board)
	}

	deliverAll := func() {
		for isDone := false; !isDone; {
			isDone = true
			for alarm, err := range d.store.Due(t.Context(), time.Now().Add(time.Hour)) {
				event := must(json.Marshal(must(alarm, err)(t)))(t)
				var deliveries sync.WaitGroup
				for range 2 {
					deliveries.Go(func() { d.Invoke(sweeper, event) })
				}
				deliveries.Wait()
				d.Invoke(sweeper, event) // And once more, late.
				isDone = false
			}
			if time.Since(began) > 2*time.Minute {
				t.Fatal("the wake-ups do not end")
			}
		}
	}
	deliverAll()
	board := fetch[arena.Leaderboard](t, d.URL+"/api/leaderboard")
	if board.Games != 1 || len(board.Ratings) != len(agents) {
		t.Errorf("the leaderboard is %+v, want one game of three agents", board)
	}
	for _, listed := range board.Ratings {
		if own := fetch[arena.Profile](t, d.URL+"/api/agents/"+listed.Name).Ratings; listed.Games != 1 || len(own) != 1 || !cmp.Equal(own[0].Rating, listed) {
			t.Errorf("the leaderboard has %+v and the profile %+v, want the same one game", listed, own)
		}
	}
	send("DELETE", d.URL+"/api/agents/Ada", operatorKey, "").want(t, 204)
	for range 2 { // At once, and after the fit that follows.
		if left := fetch[arena.Leaderboard](t, d.URL+"/api/leaderboard").Ratings; len(left) != 2 {
			t.Errorf("barring one of three left %+v", left)
		}
		deliverAll()
	}
	return d.Take()
}

func TestARatedGameCountsOnceThoughItsAlarmComesTwice(t *testing.T) {
	t.Parallel()
	for _, run := range rateAGameWhoseAlarmComesTwice(t) {
		if run.Err != nil {
			t.Errorf("%s failed: %v", run.Function, run.Err)
		}
	}
}
