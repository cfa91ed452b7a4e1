package match

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/jsonline"
)

// between is a seeded match of Lucky Hand.
func between(deals int, seats ...string) Config {
	config := Config{Games: games.All(), Game: "lucky-hand", Deals: deals, Seed: "a seed for tests", Parallel: 4}
	for _, seat := range seats {
		config.Players = append(config.Players, Player{Seat: seat})
	}
	return config
}

// short is between, with one hand to a game.
func short(deals int, seats ...string) Config {
	config := between(deals, seats...)
	config.Options = map[string]int{"hands": 1}
	return config
}

func play(t testing.TB, config Config) *Result {
	t.Helper()
	result, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantRefusal(t *testing.T, config Config, words ...string) {
	t.Helper()
	result, err := Run(t.Context(), config)
	for _, want := range words {
		if result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %+v and the error %v, want just an error with %q", result, err, want)
		}
	}
}

func asJSON(value any) string {
	var text strings.Builder
	_ = jsonline.Write(&text, value)
	return text.String()
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const (
	tokensPerCall = 10
	inputPerCall  = 7
	cachedPerCall = 4
)

type object = map[string]any

// endpoint is a model on loopback that plays the first choice in its prompt.
type endpoint struct {
	url string

	mu        sync.Mutex
	requests  []string // Each has its Authorization header, and then its body.
	answered  int
	uncounted bool // It reports no usage.

	// trouble may give a status to answer a request with, counting them from 1.
	trouble func(request int) int

	// choice may likewise give another reply.
	choice func(request int) object
}

var listedChoice = regexp.MustCompile(`\n  \{.*?\}`)

func newEndpoint(t *testing.T) *endpoint {
	e := &endpoint{trouble: func(int) int { return 0 }, choice: func(int) object { return nil }}
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	e.url = server.URL + "/v1"
	return e
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var chat struct{ Messages []struct{ Content string } }
	if json.Unmarshal(body, &chat) != nil {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.requests = append(e.requests, r.Header.Get("Authorization")+string(body))
	w.Header().Set("Content-Type", "application/json")
	if status := e.trouble(len(e.requests)); status != 0 {
		http.Error(w, `{"error":{}}`, status)
		return
	}
	e.answered++
	choice := e.choice(len(e.requests))
	if choice == nil {
		choice = object{"message": object{"content": listedChoice.FindString(chat.Messages[len(chat.Messages)-1].Content)}}
	}
	reply := object{"choices": []object{choice}}
	if !e.uncounted {
		reply["usage"] = object{"total_tokens": tokensPerCall, "prompt_tokens": inputPerCall, "prompt_tokens_details": object{"cached_tokens": cachedPerCall}}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// against seats the model first, with two house bots.
func (e *endpoint) against(deals int) Config {
	config := short(deals, "llm:tiny", "bot:odds", "bot:random")
	config.Players[0].URL = e.url
	return config
}
