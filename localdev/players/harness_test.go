package players

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

// table is a hand of Lucky Hand on a real server. The player under test has
// seat 1, and is never bet into.
type table struct {
	*testing.T
	parlor    *client.Client
	id, token string
}

func newTable(t *testing.T, changes ...func(*engine.Spec)) *table {
	t.Helper()
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: memory.New(), Games: games.All(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = running.Close() })
	spec := engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}}, Options: map[string]int{"hands": 1}}
	for _, change := range changes {
		change(&spec)
	}
	parlor := client.New(running.URL, "")
	seating, err := parlor.Create(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return &table{T: t, parlor: parlor, id: seating.ID, token: seating.Tokens[0].Token}
}

// shortTurns leaves a second to send a move in, which a busy machine needs.
func shortTurns(spec *engine.Spec) { spec.TurnSeconds = new(3) }

func (t *table) try(config Config) (Result, error) {
	player, err := New(config)
	if err != nil {
		return Result{}, err
	}
	return player.Play(t.Context(), t.parlor, t.id, t.token)
}

// play returns the seat's moves too, none of which may be a missed deadline.
func (t *table) play(config Config) (Result, []engine.Step) {
	t.Helper()
	result, err := t.try(config)
	if err != nil {
		t.Fatal(err)
	}
	moves := t.steps(engine.KindMove)
	if result.View.Status != engine.Finished || len(moves) != result.Moves || slices.ContainsFunc(moves, func(s engine.Step) bool { return s.Timeout }) {
		t.Fatalf("the game is %s after %d moves, and the record has %+v", result.View.Status, result.Moves, moves)
	}
	return result, moves
}

func (t *table) steps(kind string) []engine.Step {
	t.Helper()
	steps, err := t.parlor.Table(t.id, t.token).Steps(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(steps, func(s engine.Step) bool { return s.Kind != kind || s.Seat != 1 })
}

type chatRequest struct {
	Messages            []struct{ Role, Content string }
	Temperature         *float64
	MaxCompletionTokens int `json:"max_completion_tokens"`
	authorization       string
}

// loopback is a model endpoint. It gives its replies in order, and then repeats the last.
type loopback struct {
	Config
	mu       sync.Mutex
	requests []chatRequest
}

func newLoopback(t *testing.T, replies ...http.HandlerFunc) *loopback {
	l := &loopback{}
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := chatRequest{authorization: r.Header.Get("Authorization")}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			return
		}
		l.mu.Lock()
		reply := replies[min(len(l.requests), len(replies)-1)]
		l.requests = append(l.requests, request)
		l.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		reply(w, r)
	}))
	t.Cleanup(endpoint.Close)
	l.Config = Config{Seat: "llm:tiny", BaseURL: endpoint.URL + "/v1", APIKey: "sk-very-secret"}
	return l
}

func (l *loopback) seen() []chatRequest {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.requests)
}

type object = map[string]any

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(object{"choices": []object{{"message": object{"content": text}}}, "usage": object{"total_tokens": 10}})
	}
}

func refuses(status int, fields object) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if status == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(object{"error": fields})
	}
}

func hangs(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

var checks = says(`{"action":"check"}`)
