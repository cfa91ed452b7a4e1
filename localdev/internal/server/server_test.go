package server_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/localdev/internal/server"
)

func start(t *testing.T, store arena.Store, catalog engine.Catalog) *server.Server {
	t.Helper()
	return startWith(t, server.Config{Store: store, Games: catalog, Log: slog.New(slog.DiscardHandler)})
}

func startWith(t *testing.T, config server.Config) *server.Server {
	t.Helper()
	config.Addr = "127.0.0.1:0"
	running := must(server.Start(config))
	t.Cleanup(func() { _ = running.Close() })
	return running
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var twoPlayers = engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}}

func TestClosingAnswersAHeldWait(t *testing.T) {
	running := start(t, memory.New(), games.All())
	seating := must(client.New(running.URL, "").Create(t.Context(), twoPlayers))

	// The move is stored before its wait begins, so seeing it means that the request is in.
	url := running.URL + "/api/sessions/" + seating.ID
	request := must(http.NewRequest(http.MethodPost, url+"/actions?wait=25", strings.NewReader(`{"action":"check"}`)))
	request.Header.Set("Authorization", "Bearer "+seating.Tokens[1].Token)
	closed := make(chan error)
	go func() {
		must(client.New(running.URL, "").Table(seating.ID, seating.Tokens[0].Token).Wait(t.Context()))
		closed <- running.Close()
	}()

	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var view engine.View
	if err := json.NewDecoder(response.Body).Decode(&view); err != nil || response.StatusCode != http.StatusOK || view.Moves != 1 {
		t.Errorf("the held move got %d, %d moves, error %v; want 200 and 1 move", response.StatusCode, view.Moves, err)
	}
	if err := <-closed; err != nil {
		t.Error(err)
	}
}

func TestAGameLeftByAnEarlierRunEndsWithNobodyAsking(t *testing.T) {
	path := filepath.Join(t.TempDir(), "parlor.db")
	before := must(sqlite.Open(path))
	first := start(t, before, games.All())
	spec := engine.Spec{Game: "lucky-hand", TurnSeconds: new(1), Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}}}
	must(client.New(first.URL, "").Create(t.Context(), spec))
	if first.Close() != nil || before.Close() != nil {
		t.Fatal("the first run did not close cleanly")
	}

	after := must(sqlite.Open(path))
	t.Cleanup(func() { _ = after.Close() })
	start(t, after, games.All())
	finished := arena.Filter{Games: []string{"lucky-hand"}, Statuses: []string{"finished"}, Limit: 1}
	for giveUp := time.Now().Add(time.Minute); len(must(after.List(t.Context(), finished))) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("the game never finished")
		}
	}
}

func TestTheLogHoldsNoSecretAndNoneOfAPlayersWords(t *testing.T) {
	var log bytes.Buffer
	running := startWith(t, server.Config{
		Store: memory.New(), Games: games.All(), Access: must(arena.ParseAccess("", "the-operator-key")),
		Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	spec := twoPlayers
	spec.Seed = new("the-seed")
	if _, err := client.New(running.URL, "a-wrong-key").Create(t.Context(), spec); client.CodeOf(err) != engine.Unauthorized {
		t.Fatalf("creating with a wrong key gave %v, want unauthorized", err)
	}
	parlor := client.New(running.URL, "the-operator-key")
	seating := must(parlor.Create(t.Context(), spec))
	token := seating.Tokens[1].Token
	must(parlor.Table(seating.ID, token).Act(t.Context(), engine.Move{Action: engine.Action{Name: "check"}, Turn: new(1), Note: "the-note"}))
	if _, err := parlor.Table(token, token).View(t.Context()); client.CodeOf(err) != engine.NotFound {
		t.Fatalf("a token in place of an id gave %v, want not_found", err)
	}
	_ = running.Close()

	if !strings.Contains(log.String(), "/actions") {
		t.Fatalf("the move was not logged:\n%s", &log)
	}
	for _, secret := range []string{token, "the-operator-key", "a-wrong-key", "the-seed", "the-note"} {
		if strings.Contains(log.String(), secret) {
			t.Errorf("the log holds %q:\n%s", secret, &log)
		}
	}
}

func TestTheClientDoesNotSitOutItsOwnTurnOnTheMessageLimit(t *testing.T) {
	parlor := client.New(start(t, memory.New(), games.All()).URL, "")
	spec := twoPlayers
	spec.TurnSeconds = new(30) // Were it to wait, the turn would pass and the message go through.
	seating := must(parlor.Create(t.Context(), spec))
	toAct := parlor.Table(seating.ID, seating.Tokens[1].Token)
	for range 10 {
		must(toAct.Say(t.Context(), engine.Message{Text: "hm"}))
	}
	if _, err := toAct.Say(t.Context(), engine.Message{Text: "hm"}); client.CodeOf(err) != engine.RateLimited {
		t.Errorf("the eleventh message gave %v, want rate_limited", err)
	}
}
