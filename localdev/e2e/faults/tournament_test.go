//go:build linux

package faults

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/records"
)

// It runs alone, since a server will not start on a DynamoDB that the other tests have starved.
func TestATournamentAcrossTwoServersWithKillsAndRepeatedAlarmsPlaysEachGameOnce(t *testing.T) {
	endpoint := standin.DynamoDB(t)
	var servers []*service
	for range 2 {
		servers = append(servers, serve(t, standin.Env(endpoint), "--store", "dynamodb:parlor", "--create-table"))
	}
	ctx, stop := context.WithCancel(t.Context())
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()

	plan := tournament.Plan{Title: "Kills", Game: "lucky-hand", Rounds: times(3, 30), TurnSeconds: new(600), Options: map[string]int{"hands": 2}}
	for i := range 12 {
		name := fmt.Sprint("agent-", i)
		key, err := servers[0].client(patience).Register(ctx, name)
		check(t, err)
		agent := servers[i%2].clientAs(key, patience)
		agent.NoPush = i%4 < 2
		plan.Agents = append(plan.Agents, name)
		others.Go(func() { acceptInvitations(ctx, t, agent) })
	}
	others.Go(func() { repeatAlarms(ctx, dynamodb.New(standin.Config(endpoint), "parlor")) })
	reader := servers[0].client(patience)
	now, err := servers[0].clientAs(operatorKey, patience).CreateTournament(ctx, plan)
	check(t, err)

	random, kills := rand.New(rand.NewPCG(seed, 0)), 0
	for games, since := 0, time.Now(); now.Status != engine.Finished; kills++ {
		time.Sleep(time.Duration(300+random.IntN(1200)) * time.Millisecond)
		servers[kills%2].stop(os.Kill)
		servers[kills%2].start()
		now, err = reader.Tournament(ctx, now.ID)
		if check(t, err); now.Games > games {
			games, since = now.Games, time.Now()
		} else if t.Failed() || time.Since(since) > 2*patience {
			t.Fatalf("the tournament is stuck at %+v", now)
		}
	}
	t.Logf("%d kills, %d games", kills, now.Games)

	var played []*engine.View
	for record, err := range records.Fetch(ctx, reader, "", "") {
		check(t, err)
		check(t, records.Verify(games.All(), record))
		played = append(played, record.Session)
	}
	var listed int
	for _, err := range reader.TournamentSessions(ctx, now.ID) {
		check(t, err)
		listed++
	}
	if want := 12 * plan.Rounds; len(played) != want || listed != want || now.Games != want || kills < 2 {
		t.Fatalf("%d games were played, %d listed and %d counted, with %d kills; want %d", len(played), listed, now.Games, kills, want)
	}
	wantRecount(t, now, played)
}

// acceptInvitations plays every table that an agent is invited to, until ctx ends.
func acceptInvitations(ctx context.Context, t *testing.T, agent *client.Client) {
	var tables sync.WaitGroup
	defer tables.Wait()
	report := func(err error) {
		if err != nil && ctx.Err() == nil {
			t.Error(err)
		}
	}
	joined := map[string]bool{}
	for view, err := range agent.Follow(ctx) {
		if report(err); err != nil || joined[view.ID] {
			continue
		}
		joined[view.ID] = true
		tables.Go(func() {
			_, err := agent.Join(ctx, view.ID, "")
			if err == nil {
				_, err = agent.Table(view.ID, "").Play(ctx, func(_ context.Context, view *engine.View) (engine.Move, error) {
					return engine.Move{Action: view.LegalActions[view.Seq%len(view.LegalActions)].Action}, nil
				})
			}
			report(err)
		})
	}
}

// repeatAlarms delivers each wake-up again and again, whether it is due or long gone.
func repeatAlarms(ctx context.Context, store arena.Store) {
	sweeper := arena.New(arena.Config{Store: store, Games: games.All(), Log: slog.New(slog.DiscardHandler)})
	seen := map[string]arena.Alarm{}
	for ctx.Err() == nil {
		for alarm, err := range store.Due(ctx, time.Now().Add(time.Hour)) {
			if _, isKnown := seen[alarm.SessionID]; err == nil && !isKnown {
				seen[alarm.SessionID] = alarm
			}
		}
		for _, alarm := range seen {
			sweeper.TryWake(ctx, alarm)
			time.Sleep(20 * time.Millisecond)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// wantRecount works the standings out again from the records alone.
func wantRecount(t *testing.T, final *tournament.Tournament, played []*engine.View) {
	leads, sat, ahead := map[string]float64{}, map[string]bool{}, map[[2]string]int{}
	for _, game := range played {
		for _, seat := range game.Seats {
			sat[fmt.Sprint(game.Tournament, game.Round, seat.Seat, seat.Name)] = true
			for _, rival := range game.Seats {
				leads[seat.Name] += float64(*seat.Score-*rival.Score) / 3
				if *seat.Score > *rival.Score {
					ahead[[2]string{seat.Name, rival.Name}]++
				}
			}
		}
	}
	if len(sat) != 3*len(played) {
		t.Errorf("in some round an agent had one seat twice: %v", sat)
	}
	for _, s := range final.Standings {
		if want := leads[s.Name] / float64(3*final.Rounds); s.Games != 3*final.Rounds || s.Missed != 0 || math.Abs(s.Mean-want) > 1e-9 {
			t.Errorf("got %+v, and the records give a mean of %v", s, want)
		}
	}
	if !slices.IsSortedFunc(final.Standings, func(a, b tournament.Standing) int { return int(1e6 * (b.Mean - a.Mean)) }) {
		t.Errorf("the standings are out of order: %+v", final.Standings)
	}
	meetings := 0
	for _, m := range final.HeadToHead {
		if meetings += m.AAhead + m.Level + m.BAhead; m.AAhead != ahead[[2]string{m.A, m.B}] || m.BAhead != ahead[[2]string{m.B, m.A}] {
			t.Errorf("the records disagree with %+v", m)
		}
	}
	if meetings != 3*len(played) {
		t.Errorf("%d meetings in %d games of three", meetings, len(played))
	}
}
