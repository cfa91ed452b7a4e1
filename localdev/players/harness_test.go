package players

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // The parallel tests wait out turns and pauses.
	m.Run()
}

// table is a hand of Lucky Hand on a real server. The player under test has
// seat 1, and is never bet into.
type table struct {
	testing.TB
	parlor         *client.Client
	url, id, token string
	tokens         []engine.Token
}

func newTable(t testing.TB, changes ...func(*engine.Spec)) *table {
	t.Helper()
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: memory.New(), Games: append(games.All(), hush{}), Log: slog.New(slog.DiscardHandler)})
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
	return &table{TB: t, parlor: parlor, url: running.URL, id: seating.ID, token: seating.Tokens[0].Token, tokens: seating.Tokens}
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

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (t *table) seat(number int) *client.Table { return t.parlor.Table(t.id, t.tokens[number-1].Token) }

func (t *table) say(seat int, message engine.Message) { must(t.seat(seat).Say(t.Context(), message)) }

// act waits for a seat's turn, and plays it.
func (t *table) act(seat int, action string) {
	view := must(t.seat(seat).Wait(t.Context()))
	must(t.seat(seat).Act(t.Context(), engine.Move{Action: engine.Action{Name: action}, Turn: &view.Turn}))
}

// start plays a seat in the background, and returns what waits for its result.
func (t *table) start(seat int, config Config) func() Result {
	var (
		playing sync.WaitGroup
		result  Result
		err     error
	)
	playing.Go(func() { result, err = must(New(config)).Play(t.Context(), t.parlor, t.id, t.tokens[seat-1].Token) })
	return func() Result {
		playing.Wait()
		return must(result, err)
	}
}

type chatRequest struct {
	Messages            []struct{ Role, Content string }
	Temperature         *float64
	MaxCompletionTokens int `json:"max_completion_tokens"`
	authorization       string
}

func (r chatRequest) prompt() (text string) {
	for _, message := range r.Messages {
		text += message.Content + "\n"
	}
	return text
}

// loopback is a model endpoint. It gives its replies in order, and then repeats the last.
type loopback struct {
	Config
	mu       sync.Mutex
	requests []chatRequest
}

func newLoopback(t testing.TB, replies ...http.HandlerFunc) *loopback {
	l := &loopback{}
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := chatRequest{authorization: r.Header.Get("Authorization")}
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &request) // Anthropic's messages are left to the reply.
		r.Body = io.NopCloser(bytes.NewReader(body))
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
		if status == http.StatusTooManyRequests || status == 529 {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(object{"error": fields})
	}
}

func hangs(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

var listedChoice = regexp.MustCompile(`Choose one:\\n  (\{.*?\})`)

// firstChoice finds the first choice in a request's body. It never folds.
func firstChoice(body string) string {
	if found := listedChoice.FindStringSubmatch(body); found != nil {
		return strings.ReplaceAll(found[1], `\"`, `"`)
	}
	return "ready"
}

func playsFirstChoice(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	says(firstChoice(string(body)))(w, r)
}

var checks = says(`{"action":"check"}`)
