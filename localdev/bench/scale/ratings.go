package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/localdev/bench/internal/usage"
)

// burst has rated games end together in a large field, while another table plays on.
type burst struct {
	agents, games, ending int
	usual                 time.Duration // For how long moves are timed beforehand.
}

const (
	ratedDatabase = "rated.db"
	foldsInAGame  = 10
	probeGap      = 10 * time.Millisecond
)

type burstResult struct {
	burst
	pairs, players int

	upgrade, shown time.Duration // Until the board had the first game, and all of the burst.
	upgradeMB      float64
	before, after  usage.Usage
	quiet, busy    sample
}

func (b burst) measure(s site) (burstResult, error) {
	r := burstResult{burst: b}
	if err := r.storeHistory(s.path(ratedDatabase)); err != nil {
		return r, err
	}
	keys, err := r.registerAndUpgrade(s)
	if err != nil {
		return r, err
	}
	srv, err := s.serve(ratedDatabase)
	if err != nil {
		return r, err
	}
	defer srv.stop()
	tables, err := srv.nearlyFinish(keys[:b.ending*seatsPerTable])
	if err != nil {
		return r, err
	}
	if r.quiet, err = srv.movesDuring(func() error { time.Sleep(b.usual); return nil }); err != nil {
		return r, err
	}
	if r.before, err = srv.usage(); err != nil {
		return r, err
	}
	r.busy, err = srv.movesDuring(func() (err error) {
		r.shown, r.players, err = srv.finishTogether(tables, b.games+1+b.ending)
		return err
	})
	if err == nil {
		r.after, err = srv.usage()
	}
	return r, err
}

func agentName(i int) string { return fmt.Sprint("agent-", i) }

// storeHistory makes up games among agents that meet at random, which gives the most
// pairs. It stores their marks and tallies as the first release did, but not their sessions.
func (r *burstResult) storeHistory(path string) (err error) {
	rng, sums := rand.New(rand.NewPCG(1, 2)), map[[2]rating.Player]rating.Tally{}
	var results []rating.Result
	for game := range r.games {
		for results = nil; len(results) < seatsPerTable; {
			i := rng.IntN(r.agents)
			if name := agentName(i); !slices.ContainsFunc(results, func(seat rating.Result) bool { return seat.Name == name }) {
				skill := 2 * float64(i) / float64(r.agents)
				results = append(results, rating.Result{Player: rating.Player{Name: name}, Score: int(10 * (skill - math.Log(rng.ExpFloat64())))})
			}
		}
		if game%20 == 0 {
			results[0].Player = rating.Player{Name: "odds", Bot: true}
		}
		for _, t := range rating.Tallies(results) {
			sums[[2]rating.Player{t.A, t.B}] = sums[[2]rating.Player{t.A, t.B}].Plus(t)
		}
	}

	store, err := sqlite.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	var writers errgroup.Group
	writers.SetLimit(512)
	put := func(group, name string, value any) {
		writers.Go(func() error {
			data, err := json.Marshal(value)
			return errors.Join(err, store.Put(context.Background(), arena.Key{Group: group, Name: name}, fmt.Appendf(nil, `{"v":1,"value":%s}`, data), 0))
		})
	}
	for _, t := range sums {
		if t.A != t.B {
			r.pairs++
		}
		put("tally/lucky-hand/1", fmt.Sprintf("%s/%t/%s/%t", t.A.Name, t.A.Bot, t.B.Name, t.B.Bot), struct {
			rating.Tally
			Entry int `json:"entry"`
		}{t, r.games})
	}
	for game := range r.games {
		put("rated", fmt.Sprint("game", game+1), game+1)
	}
	put("ledger", "lucky-hand/1", map[string]any{"number": r.games, "session": fmt.Sprint("game", r.games), "results": results})
	return writers.Wait()
}

// registerAndUpgrade has a server of its own rate one game, which brings the history into today's format.
func (r *burstResult) registerAndUpgrade(s site) (keys []string, _ error) {
	srv, err := s.serve(ratedDatabase)
	if err != nil {
		return nil, err
	}
	defer srv.stop()
	keys = make([]string, r.agents)
	err = inParallel(r.agents, func(i int) error {
		var agent struct{ Key string }
		_, err := srv.post("/api/agents", "", map[string]string{"name": agentName(i)}, &agent)
		keys[i] = agent.Key
		return err
	})
	if err != nil {
		return nil, err
	}
	first, err := srv.nearlyFinish(keys[:seatsPerTable])
	if err == nil {
		r.upgrade, _, err = srv.finishTogether(first, r.games+1)
	}
	if err != nil {
		return nil, err
	}
	used, err := srv.usage()
	r.upgradeMB = used.PeakMB
	return keys, err
}

// nearlyFinish queues the agents, and plays all but the last move at each of their tables.
func (s *server) nearlyFinish(keys []string) (tables []*table, _ error) {
	for trio := range slices.Chunk(keys, seatsPerTable) {
		t := &table{server: s}
		for seat, key := range trio {
			if _, err := s.post("/api/queue", key, map[string]string{"game": "lucky-hand"}, &t.view); err != nil {
				return nil, err
			}
			t.Tokens = append(t.Tokens, engine.Token{Seat: seat + 1, Token: key})
		}
		tables = append(tables, t)
	}
	return tables, inParallel(len(tables), func(i int) (err error) {
		for err == nil && tables[i].Moves < foldsInAGame-1 {
			err = tables[i].fold()
		}
		return err
	})
}

func (t *table) fold() error {
	if len(t.ToAct) == 0 {
		return fmt.Errorf("the game is %s after %d moves", t.Status, t.Moves)
	}
	_, err := t.server.post(t.path()+"/actions", t.Tokens[t.ToAct[0]-1].Token, map[string]any{"action": "fold", "turn": t.Turn}, &t.view)
	return err
}

// finishTogether plays each table's last move at once, and waits until the board has so many games.
func (s *server) finishTogether(tables []*table, games int) (took time.Duration, players int, _ error) {
	began := time.Now()
	var movers errgroup.Group
	for _, t := range tables {
		movers.Go(t.fold)
	}
	if err := movers.Wait(); err != nil {
		return 0, 0, err
	}
	for ; ; time.Sleep(250 * time.Millisecond) {
		var board struct{ Games, Players int }
		if _, err := s.get("/api/leaderboard?game=lucky-hand", &board); err != nil || board.Games == games {
			return time.Since(began), board.Players, err
		}
		if board.Games > games || time.Since(began) > 2*time.Minute {
			return 0, 0, fmt.Errorf("the board has %d games, and should have %d", board.Games, games)
		}
	}
}

// movesDuring times moves at an unrated table for as long as some work takes.
func (s *server) movesDuring(work func() error) (millis sample, err error) {
	t, err := s.openTable(anHour)
	if err != nil {
		return nil, err
	}
	done := make(chan error, 1)
	go func() { done <- work() }()
	for err == nil {
		var cost exchange
		if cost, err = t.move(); err == nil && t.Status.Ended() {
			t, err = s.openTable(anHour)
		}
		millis.addTime(cost.took)
		select {
		case failure := <-done:
			return millis, errors.Join(err, failure)
		case <-time.After(probeGap):
		}
	}
	return nil, errors.Join(err, <-done)
}

func (r burstResult) report() report {
	cpu := (r.after.CPU - r.before.CPU).Seconds()
	tail := func(s sample) string { return fmt.Sprintf("%.1f, %.1f", s.quantile(0.99), slices.Max(s)) }
	return report{
		fmt.Sprintf("Ratings: %d games end together, among %d players with %d games and %d pairs that have met", r.ending, r.players, r.games, r.pairs),
		[]row{
			{name: "until all are on the board, s", figure: fmt.Sprintf("%.1f", r.shown.Seconds())},
			{"the server's CPU meanwhile, with the moves, s", fmt.Sprintf("%.1f", cpu), "at most 10", cpu <= 10},
			{"its peak memory, MB", fmt.Sprintf("%.0f", r.after.PeakMB), "under 128", r.after.PeakMB < 128},
			sameAs("another table's median move, before and meanwhile, ms", "%.2f", r.quiet, r.busy, 2),
			{name: "its p99 and worst, ms", figure: tail(r.quiet) + " → " + tail(r.busy)},
			{name: "the upgrade from format 1, once", figure: fmt.Sprintf("%.1f s, %.0f MB", r.upgrade.Seconds(), r.upgradeMB)},
		},
	}
}
