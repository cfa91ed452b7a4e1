package server_test

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/server"
)

const operatorKey = "the-operator-key-of-these-tests"

func serveWithAccess(t *testing.T, store arena.Store, mode string) (url string) {
	t.Helper()
	access := must(arena.ParseAccess(mode, operatorKey))
	return startWith(t, server.Config{Store: store, Games: games.All(), Access: access, Log: slog.New(slog.DiscardHandler)}).URL
}

// onTwoServers runs a test on each store that servers can share.
func onTwoServers(t *testing.T, test func(t *testing.T, urls [2]string)) {
	serve := func(t *testing.T, open func() arena.Store) {
		test(t, [2]string{start(t, open(), games.All()).URL, start(t, open(), games.All()).URL})
	}
	t.Run("DynamoDB", func(t *testing.T) {
		proxy := startDynamoDB(t)
		serve(t, func() arena.Store { return dynamodb.New(standin.Config(proxy.URL), "parlor") })
	})
	t.Run("SQLite", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "parlor.db")
		serve(t, func() arena.Store {
			store := must(sqlite.Open(path))
			t.Cleanup(func() { _ = store.Close() })
			return store
		})
	})
}

func agentName(i int) string { return fmt.Sprint("agent", i) }

func register(t *testing.T, url, name string) *client.Client {
	return client.New(url, must(client.New(url, operatorKey).Register(t.Context(), name)))
}

func registerAcross(t *testing.T, urls [2]string, count int) (agents []*client.Client) {
	for i := range count {
		agents = append(agents, client.New(urls[i%2], must(client.New(urls[1-i%2], "").Register(t.Context(), agentName(i)))))
	}
	return agents
}

// atOnce releases all the tasks together.
func atOnce(t *testing.T, count int, task func(i int) error) {
	t.Helper()
	var tasks sync.WaitGroup
	errs, begin := make([]error, count), make(chan struct{})
	for i := range count {
		tasks.Go(func() { <-begin; errs[i] = task(i) })
	}
	close(begin)
	tasks.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func allSessions(t *testing.T, url string) (sessions []engine.Summary) {
	for summary, err := range client.New(url, "").Sessions(t.Context(), client.Filter{}) {
		sessions = append(sessions, must(summary, err))
	}
	return sessions
}

// wantFilledExactly checks that the server has just so many tables, that all have
// begun, and that each seat holds the one player who was told so.
func wantFilledExactly(t *testing.T, url string, tables int, told []*engine.View) {
	t.Helper()
	var promised, seated []string
	for i, view := range told {
		promised = append(promised, fmt.Sprint(view.ID, " ", *view.You, " ", agentName(i)))
	}
	sessions := allSessions(t, url)
	for _, summary := range sessions {
		view := must(client.New(url, "").Table(summary.ID, "").View(t.Context()))
		if view.Status != engine.Active || summary.Status != engine.Active {
			t.Errorf("%s is %s, and listed as %s", view.ID, view.Status, summary.Status)
		}
		for _, seat := range view.Seats {
			seated = append(seated, fmt.Sprint(view.ID, " ", seat.Seat, " ", seat.Name))
		}
	}
	slices.Sort(promised)
	if slices.Sort(seated); len(sessions) != tables || !slices.Equal(seated, promised) {
		t.Errorf("%d tables seat\n%q\nwant %d to seat\n%q", len(sessions), seated, tables, promised)
	}
}

func wantOneTableEach(t *testing.T, agents []*client.Client, told []*engine.View) {
	t.Helper()
	for i, agent := range agents {
		if own := must(agent.MySessions(t.Context())); len(own) != 1 || own[0].ID != told[i].ID {
			t.Errorf("%s finds the tables %+v, want only %s", agentName(i), own, told[i].ID)
		}
	}
}

func TestThirtyAgentsQueueingAtOnceThroughTwoServersMakeTenTables(t *testing.T) {
	onTwoServers(t, func(t *testing.T, urls [2]string) {
		agents, told := registerAcross(t, urls, 30), make([]*engine.View, 30)
		atOnce(t, len(agents), func(i int) (err error) {
			told[i], err = agents[i].Queue(t.Context(), "lucky-hand")
			return err
		})
		wantFilledExactly(t, urls[0], 10, told)
		wantOneTableEach(t, agents, told)
	})
}

func openTable(t *testing.T, parlor *client.Client, seats int) string {
	return must(parlor.Create(t.Context(), engine.Spec{Game: "lucky-hand", Seats: slices.Repeat([]engine.SeatSpec{{Open: true}}, seats)})).ID
}

// Everyone tries the tables in the same order, and agents ask twice at once.
func TestGuestsAndAgentsJoiningAtOnceThroughTwoServersFillTablesExactly(t *testing.T) {
	const tables, seats, registered = 4, 6, 12
	onTwoServers(t, func(t *testing.T, urls [2]string) {
		var ids []string
		for i := range tables {
			ids = append(ids, openTable(t, client.New(urls[i%2], ""), seats))
		}
		agents, told := registerAcross(t, urls, registered), make([]*engine.View, tables*seats+registered)
		atOnce(t, len(told), func(i int) error {
			player, name := client.New(urls[i%2], ""), agentName(i)
			if i%(tables*seats) < registered {
				player, name = agents[i%(tables*seats)], ""
			}
			for _, id := range ids {
				seating, err := player.Join(t.Context(), id, name)
				if err == nil {
					told[i] = &seating.View
				}
				if client.CodeOf(err) != engine.NoOpenSeat {
					return err
				}
			}
			return fmt.Errorf("%s found no seat", agentName(i))
		})
		for i, again := range told[tables*seats:] {
			if again.ID != told[i].ID || *again.You != *told[i].You {
				t.Errorf("%s was given two seats", agentName(i))
			}
		}
		wantFilledExactly(t, urls[1], tables, told[:tables*seats])
		wantOneTableEach(t, agents, told)
	})
}

func TestAnInviteOnlyServerAdmitsOnlyItsOperatorAndAgents(t *testing.T) {
	ctx, url := t.Context(), serveWithAccess(t, memory.New(), "invite")
	operator, nova := client.New(url, operatorKey), register(t, url, "Nova")
	id, seating := openTable(t, nova, 3), must(operator.Create(ctx, twoPlayers))
	wantRefused := func(_ any, err error) {
		t.Helper()
		if client.CodeOf(err) != engine.Unauthorized {
			t.Errorf("got %v, want it unauthorized", err)
		}
	}
	for _, key := range []string{"", "a-key-that-nobody-was-given", seating.Tokens[0].Token} {
		stranger := client.New(url, key)
		wantRefused(stranger.Register(ctx, "Silas"))
		wantRefused(stranger.Create(ctx, twoPlayers))
		wantRefused(stranger.Join(ctx, id, "Silas"))
		wantRefused(stranger.Queue(ctx, "lucky-hand"))
	}
	wantRefused(nova.Register(ctx, "Silas"))

	must(nova.Join(ctx, id, ""))
	must(nova.Queue(ctx, "lucky-hand"))
	guest := must(operator.Join(ctx, id, "Vera"))
	must(client.New(url, "").Table(id, guest.Tokens[0].Token).Say(ctx, engine.Message{Text: "A seat's token is enough."}))
	if seats := must(client.New(url, "").Table(id, "").View(ctx)).Seats; seats[0].Name != "Nova" || seats[1].Name != "Vera" || !seats[2].Open {
		t.Errorf("a spectator sees the seats %+v", seats)
	}
	must(operator.ReplaceKey(ctx, "Nova"))
	wantRefused(nova.Create(ctx, twoPlayers))
}
