package outsider

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/checkout"
)

func TestTheExampleIsServedMatchedVerifiedAndExported(t *testing.T) {
	checkout.DependOnSources()
	parlor := filepath.Join(t.TempDir(), "parlor")
	run(t, command("go", "build", "-ldflags=-s -w", "-o", parlor, "./parlor"))

	t.Run("on its own parlor serve", func(t *testing.T) {
		playAndCheck(t, parlor, serve(t, command(parlor, "serve", "--addr", "127.0.0.1:0", "--store", "sqlite:"+filepath.Join(t.TempDir(), "parlor.db"))))
	})
	t.Run("on the local Lambda stack", func(t *testing.T) {
		stack := strings.TrimSpace(run(t, command("go", "tool", "-n", "stack")))
		playAndCheck(t, parlor, serve(t, command(stack, "--addr", "127.0.0.1:0")))
	})
	t.Run("in the demo", func(t *testing.T) {
		run(t, command(parlor, "demo"), "Bargain", "offers to keep", "finished")
	})
	t.Run("in a match", func(t *testing.T) {
		out := t.TempDir()
		text := run(t, command(parlor, "match", "--deals", "20", "--seat", "bot:haggler", "--seat", "bot:random", "--out", out), "coins")
		report := string(must(os.ReadFile(filepath.Join(out, "report.html")))(t))
		if wantAll(t, report, "coins"); strings.Contains(text+report, "chips") {
			t.Errorf("the match speaks of chips:\n%s\n%s", text, report)
		}
		run(t, command(parlor, "verify", out), "40 verified")
	})
}

// playAndCheck plays one game through the API, and one by the command's own seats.
func playAndCheck(t *testing.T, parlor, url string) {
	page := url + "/sessions/" + strikeADeal(t, client.New(url, ""))
	response, err := http.Get(page)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	wantAll(t, string(must(io.ReadAll(response.Body))(t)), "offers to keep apples 1, books 0, candles 1")
	run(t, command(parlor, "verify", page), "1 verified")

	open := must(client.New(url, "").Create(t.Context(), engine.Spec{Game: "bargain", Seats: []engine.SeatSpec{{Bot: "haggler"}, {Open: true}}}))(t)
	run(t, command(parlor, "agent", "--server", url, "--session", open.ID, "--name", "Cy", "--seat", "bot:haggler", "--key-file", filepath.Join(t.TempDir(), "keys.json")),
		"Finished", "illegal 0, fallbacks 0")

	verify := command(parlor, "verify", "-")
	verify.Stdin = strings.NewReader(run(t, command(parlor, "export", "--server", url)))
	run(t, verify, "2 verified")
	run(t, command(parlor, "export", "--format", "csv", page), "bargain", "offer", "candles", "accept")
}

// strikeADeal has Ada keep an apple and a candle, and Bo take the rest. It returns the session's id.
func strikeADeal(t *testing.T, server *client.Client) string {
	seating := must(server.Create(t.Context(), engine.Spec{Game: "bargain", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}}))(t)
	ada, bo := server.Table(seating.ID, seating.Tokens[0].Token), server.Table(seating.ID, seating.Tokens[1].Token)
	type position struct {
		Pool   [3]int
		Values [2][3]int
	}
	hers := must(engine.StateAs[position](must(ada.View(t.Context()))(t)))(t)
	his := must(engine.StateAs[position](must(bo.View(t.Context()))(t)))(t)
	if hers.Values[1] != [3]int{} || his.Values[0] != [3]int{} {
		t.Errorf("a seat sees the other's values: %v and %v", hers, his)
	}

	offer := engine.Action{Name: "offer", Args: engine.Args{"apples": hers.Pool[0] + 1, "books": 0, "candles": 1}}
	if _, err := ada.Act(t.Context(), engine.Move{Action: offer, Turn: &seating.Turn}); err == nil || !strings.Contains(err.Error(), "apples") {
		t.Errorf("an offer of more apples than there are gave %v", err)
	}
	offer.Args["apples"] = 1
	must(ada.Act(t.Context(), engine.Move{Action: offer, Turn: &seating.Turn, Say: "The rest is yours."}))(t)
	end := must(bo.Play(t.Context(), func(context.Context, *engine.View) (engine.Move, error) {
		return engine.Move{Action: engine.Action{Name: "accept"}}, nil
	}))(t)

	pool, values := his.Pool, his.Values[1]
	want := []int{hers.Values[0][0] + hers.Values[0][2], (pool[0]-1)*values[0] + pool[1]*values[1] + (pool[2]-1)*values[2]}
	for i, seat := range end.Seats {
		if *seat.Score != want[i] {
			t.Errorf("%s scored %d, want %d", seat.Name, *seat.Score, want[i])
		}
	}
	return seating.ID
}
