package server_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
)

// startDynamoDB returns a proxy in front of an empty table.
func startDynamoDB(t *testing.T) *standin.Proxy {
	t.Helper()
	endpoint := standin.DynamoDB(t)
	if err := dynamodb.New(standin.Config(endpoint), "parlor").CreateTable(t.Context()); err != nil {
		t.Fatal(err)
	}
	proxy := standin.StartProxy(endpoint)
	t.Cleanup(proxy.Close)
	return proxy
}

// startingStore says when a new server has been through every open session, as it does at once.
type startingStore struct {
	*dynamodb.Store
	started func()
}

func (s startingStore) Due(ctx context.Context, until time.Time) iter.Seq2[arena.Alarm, error] {
	return func(yield func(arena.Alarm, error) bool) {
		if until.After(time.Now().AddDate(1, 0, 0)) {
			defer s.started()
		}
		s.Store.Due(ctx, until)(yield)
	}
}

// serveOn starts a server, and lets it finish starting: a session that it had open for that
// would save a move its read. The client never retries, and so hides no failure.
func serveOn(t *testing.T, proxy *standin.Proxy) *client.Client {
	t.Helper()
	starting, started := context.WithTimeout(t.Context(), time.Minute)
	store := startingStore{dynamodb.New(standin.Config(proxy.URL), "parlor"), started}
	parlor := client.New(start(t, store, games.All()).URL, "")
	parlor.Patience = 0
	if <-starting.Done(); errors.Is(starting.Err(), context.DeadlineExceeded) {
		t.Fatal("the server never went through its open sessions")
	}
	return parlor
}

// unhurried is a game in which no alarm fires while a test runs.
func unhurried() engine.Spec {
	spec := twoPlayers
	spec.TurnSeconds, spec.Seed = new(600), new("dynamodb")
	return spec
}

// nextMove returns the token of the seat to act, and a move that stays in the game.
func nextMove(t *testing.T, parlor *client.Client, seating *engine.Seating) (token string, move engine.Move, over bool) {
	view := must(parlor.Table(seating.ID, "").View(t.Context()))
	if view.Status.Ended() {
		return "", move, true
	}
	token = seating.Tokens[view.ToAct[0]-1].Token
	choices := must(parlor.Table(seating.ID, token).View(t.Context())).LegalActions
	stay := slices.IndexFunc(choices, func(c engine.Choice) bool { return c.Name == "check" || c.Name == "call" })
	return token, engine.Move{Action: choices[max(stay, 0)].Action, Turn: &view.Turn}, false
}

// record returns the number of a session's moves, and its chat in order.
func record(t *testing.T, table *client.Table) (moves int, chat []string) {
	t.Helper()
	for i, step := range must(table.Steps(t.Context())) {
		if step.Seq != i+1 {
			t.Fatalf("step %d has seq %d", i+1, step.Seq)
		}
		switch step.Kind {
		case "move":
			moves++
		case "message":
			chat = append(chat, step.Text)
		}
	}
	return moves, chat
}

func TestAnOrdinaryMoveOnDynamoDBIsOneReadAndOneWrite(t *testing.T) {
	proxy := startDynamoDB(t)
	parlor := serveOn(t, proxy)
	seating := must(parlor.Create(t.Context(), unhurried()))
	for range 4 {
		token, move, _ := nextMove(t, parlor, seating)
		proxy.TakeCalls()
		must(parlor.Table(seating.ID, token).Act(t.Context(), move))
		var operations []string
		for _, call := range proxy.TakeCalls() {
			if !bytes.Contains(call.Request, []byte(`"IndexName":"wakes"`)) { // The sweep runs alongside.
				operations = append(operations, call.Operation)
			}
		}
		if !slices.Equal(operations, []string{"Query", "PutItem"}) {
			t.Errorf("turn %d made the calls %v, want a Query and a PutItem", *move.Turn, operations)
		}
	}
}

func TestThrottlingAndOutagesAre503AndLoseNothing(t *testing.T) {
	proxy := startDynamoDB(t)
	parlor := serveOn(t, proxy)
	seating := must(parlor.Create(t.Context(), unhurried()))
	for played, test := range []struct {
		operation string
		fault     standin.Fault
	}{
		{"Query", standin.Throttle}, {"PutItem", standin.Throttle}, {"Query", standin.Outage}, {"PutItem", standin.Outage},
		{"PutItem", standin.Silence},
		{"PutItem", standin.LoseReply}, // The move is stored, though no attempt hears of it.
	} {
		token, move, _ := nextMove(t, parlor, seating)
		table := parlor.Table(seating.ID, token)
		proxy.Inject(func(call standin.Call) standin.Fault {
			if call.Operation == test.operation {
				return test.fault
			}
			return standin.NoFault
		})
		_, err := table.Act(t.Context(), move)
		if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Status != http.StatusServiceUnavailable || refusal.RetryAfter <= 0 {
			t.Fatalf("with %+v the move got %#v, want 503 with Retry-After", test, err)
		}
		proxy.Inject(nil)
		must(table.Act(t.Context(), move))
		if moves, _ := record(t, table); moves != played+1 {
			t.Fatalf("after %+v there are %d moves, want %d", test, moves, played+1)
		}
	}
}

func TestTwoServersOnOneTablePlayEachMoveOnceAndLoseNoChat(t *testing.T) {
	proxy := startDynamoDB(t)
	servers := []*client.Client{serveOn(t, proxy), serveOn(t, proxy)}
	seen := map[string]bool{}
	proxy.Inject(func(call standin.Call) standin.Fault { // One write in three loses its first reply.
		if request := string(call.Request); call.Operation != "Query" && !seen[request] {
			if seen[request] = true; len(seen)%3 == 1 {
				return standin.LoseReply
			}
		}
		return standin.NoFault
	})
	seating := must(servers[0].Create(t.Context(), unhurried()))

	turns, said := 0, []string{}
	for ; ; turns++ {
		token, move, over := nextMove(t, servers[turns%2], seating)
		if over {
			break
		}
		var racers sync.WaitGroup
		errs := make([]error, 2*len(servers))
		for i, parlor := range servers {
			line := fmt.Sprintf("turn %d, server %d", turns, i)
			said = append(said, line)
			racers.Go(func() { _, errs[2*i] = parlor.Table(seating.ID, token).Act(t.Context(), move) })
			racers.Go(func() {
				_, errs[2*i+1] = parlor.Table(seating.ID, seating.Tokens[i].Token).Say(t.Context(), engine.Message{Text: line})
			})
		}
		racers.Wait()
		if err := errors.Join(errs...); err != nil {
			t.Fatalf("turn %d: %v", *move.Turn, err)
		}
	}

	moves, chat := record(t, servers[1].Table(seating.ID, ""))
	if moves != turns || turns < 10 {
		t.Errorf("%d moves were stored for %d turns", moves, turns)
	}
	if !slices.Equal(slices.Sorted(slices.Values(chat)), slices.Sorted(slices.Values(said))) {
		t.Errorf("the chat is %q, want %q", chat, said)
	}
}
