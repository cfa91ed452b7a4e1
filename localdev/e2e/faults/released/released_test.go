package released

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/records"
)

type page struct {
	Sessions   []engine.Summary
	Steps      []engine.Step
	NextCursor string `json:"next_cursor"`
}

// fixtures returns the paths in testdata's folders that match a pattern.
func fixtures(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", "*", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixture has %s: %v", pattern, err)
	}
	return paths
}

// onEachFixture runs a test on a copy of each store's data, at the time when it was left.
func onEachFixture(t *testing.T, test func(*testing.T, *host, manifest)) {
	onFixturesWith(t, func(manifest) bool { return true }, test)
}

func onFixturesWith(t *testing.T, has func(manifest) bool, test func(*testing.T, *host, manifest)) {
	found := false
	for _, d := range durables {
		for _, path := range fixtures(t, d.file) {
			var m manifest
			folder := filepath.Dir(path)
			check(t, json.Unmarshal(readFile(t, folder, d.name+".json"), &m))
			if len(m.Shown) == 0 || len(m.Retries) == 0 || len(m.Finished) == 0 || len(m.Unfinished) == 0 {
				t.Fatalf("the manifest of %s lacks a part", path)
			}
			if !has(m) {
				continue
			}
			found = true
			t.Run(filepath.Base(folder)+"/"+d.name, func(t *testing.T) {
				t.Parallel()
				store, _ := d.open(t, readFile(t, path))
				test(t, newHost(t, store, m), m)
			})
		}
	}
	if !found {
		t.Fatal("no fixture has what this test needs")
	}
}

// sentences are the fields that hold Parlor's own words.
var sentences = []string{"detail", "muted", "reason"}

// lost names the first thing that was shown and no longer is, or returns "".
// Fields may be added, and the server's own sentences reworded.
func lost(where string, then, now any) string {
	switch then := then.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		_, isSession := then["legal_actions"]
		for name, was := range then {
			is, ok := now[name]
			if !ok {
				return where + "." + name + " is gone"
			}
			if isWording := slices.Contains(sentences, name) || name == "text" && isSession; !isWording {
				if loss := lost(where+"."+name, was, is); loss != "" {
					return loss
				}
			}
		}
		return ""
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(then) {
			for i := range then {
				if loss := lost(fmt.Sprintf("%s[%d]", where, i), then[i], now[i]); loss != "" {
					return loss
				}
			}
			return ""
		}
	case float64: // Processors round a rating's last digits differently.
		if now, ok := now.(float64); ok && math.Abs(now-then) < 1e-6 {
			return ""
		}
	default:
		if then == now {
			return ""
		}
	}
	return fmt.Sprintf("%s was %v, and is %v", where, then, now)
}

func (h *host) wantAgain(exchanges []exchange) {
	h.t.Helper()
	for _, then := range exchanges {
		var was, is any
		now := h.send(then)
		check(h.t, json.Unmarshal(then.Reply, &was))
		check(h.t, json.Unmarshal(now.Reply, &is))
		if loss := lost("reply", was, is); loss != "" || now.Status != then.Status {
			h.t.Errorf("%s %s gave %d, and now %d: %s", then.Method, then.Path, then.Status, now.Status, loss)
		}
	}
}

func (h *host) verify(id string) *client.Record {
	h.t.Helper()
	at := table{ID: id}
	record := client.Record{Session: new(h.view(at, ""))}
	for len(record.Steps) < record.Session.Seq {
		steps := ask[page](h, exchange{Path: fmt.Sprint(at.path(), "/steps?after=", len(record.Steps))}).Steps
		if len(steps) == 0 {
			h.t.Fatalf("%s has no step after %d", id, len(record.Steps))
		}
		record.Steps = append(record.Steps, steps...)
	}
	if err := records.Verify(games.All(), &record); err != nil {
		h.t.Errorf("%s does not verify: %v", id, err)
	}
	whole := ask[engine.Transcript](h, exchange{Path: at.path() + "/transcript"})
	late := ask[engine.Transcript](h, exchange{Path: fmt.Sprint(at.path(), "/transcript?after=", record.Session.Seq*2/3)})
	if !strings.Contains(late.Text, "The game is over") || !strings.HasSuffix(whole.Text, late.Text) {
		h.t.Errorf("the transcript of %s is\n%s\nand its last part is\n%s", id, whole.Text, late.Text)
	}
	return &record
}

// review reports whether a finished game has a review, which must then be its record's own.
func (h *host) review(record *client.Record) bool {
	h.t.Helper()
	got := h.send(exchange{Path: table{ID: record.Session.ID}.path() + "/review"})
	want, err := records.Review(games.All(), record)
	if refusal, ok := errors.AsType[*engine.Error](err); ok && refusal.Code == engine.NotReviewable && got.Status == http.StatusConflict {
		return false
	}
	check(h.t, err)
	var served engine.Review
	check(h.t, json.Unmarshal(got.Reply, &served))
	if diff := cmp.Diff(want, &served, cmpopts.EquateEmpty()); diff != "" || len(served.Decisions) != record.Session.Moves {
		h.t.Errorf("%s has %d moves, and its review %d (-record +server):\n%s", record.Session.ID, record.Session.Moves, len(served.Decisions), diff)
	}
	return true
}

// ratedGames counts an agent's games, by game and version of the rules.
func (h *host) ratedGames(agent string) map[string]int {
	profile := ask[struct {
		Ratings []struct {
			Game    string
			Version int `json:"rules_version"`
			Games   int
		}
	}](h, exchange{Path: "/api/agents/" + agent})
	counts := map[string]int{}
	for _, rating := range profile.Ratings {
		counts[fmt.Sprint(rating.Game, rating.Version)] = rating.Games
	}
	return counts
}

func TestAllThatWasShownIsStillShownAndRetriesAddNothing(t *testing.T) {
	onEachFixture(t, func(_ *testing.T, h *host, m manifest) {
		h.wantAgain(m.Shown)
		h.wantAgain(m.Retries)
		h.wantAgain(m.Shown)
		for _, id := range m.Finished {
			h.verify(id)
		}
	})
}

func TestFinishedGamesAreReviewed(t *testing.T) {
	onEachFixture(t, func(t *testing.T, h *host, m manifest) {
		reviewed := 0
		for _, id := range m.Finished {
			if h.review(h.verify(id)) {
				reviewed++
			}
		}
		if reviewed == 0 {
			t.Error("none has a review")
		}
	})
}

func TestGamesPlayOnToTheEndAndAreRated(t *testing.T) {
	onEachFixture(t, func(t *testing.T, h *host, m manifest) {
		if view := h.view(m.Away, m.Away.Bearers[2]); view.Seats[2].Away {
			t.Error("the away seat's token does not bring it back")
		}
		joined := ask[engine.Seating](h, post(m.Waiting.path()+"/join", "", `{"name":"Latecomer"}`))
		m.Waiting.Bearers = append(m.Waiting.Bearers, joined.Tokens[0].Token)

		want := h.ratedGames("Ada") // She sits at every rated table here.
		for _, id := range m.Uncounted {
			view := h.view(table{ID: id}, "")
			want[fmt.Sprint(view.Game, view.RulesVersion)]++
		}
		for _, at := range append(m.Unfinished, m.Waiting) {
			view := h.view(at, "")
			if view.Status != engine.Active {
				t.Fatalf("%s is %s", at.ID, view.Status)
			}
			if view.Rated {
				want[fmt.Sprint(view.Game, view.RulesVersion)]++
			}
			h.playOut(at)
			h.verify(at.ID)
		}
		h.sweepAfter(time.Hour)
		if got := h.ratedGames("Ada"); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("Ada's rated games are %v, want %v", got, want)
		}
	})
}

func TestGamesLeftAloneAreEndedByTheSweep(t *testing.T) {
	onEachFixture(t, func(t *testing.T, h *host, m manifest) {
		for sweeps := 0; h.sweepAfter(time.Hour) > 0; sweeps++ {
			if sweeps == 100 {
				t.Fatal("the sweep goes on finding sessions")
			}
		}
		// A list wakes nothing, so only the sweep can have ended these.
		statuses := map[string]engine.Status{}
		for _, session := range ask[page](h, exchange{Path: "/api/sessions"}).Sessions {
			if statuses[session.ID] = session.Status; !session.Status.Ended() {
				t.Errorf("%s is still %s", session.ID, session.Status)
			}
		}
		for _, at := range m.Unfinished {
			if statuses[at.ID] != engine.Finished {
				t.Errorf("%s is listed as %q", at.ID, statuses[at.ID])
			}
			h.verify(at.ID)
		}
	})
}

func TestOnlyAddedFieldsAndWordingMayDiffer(t *testing.T) {
	const then = `{"legal_actions":[],"text":"a","seq":1,"chat":[{"text":"hi"}],"seed":null}`
	for now, same := range map[string]bool{
		`{"legal_actions":[],"text":"b","seq":1,"chat":[{"text":"hi","new":1}],"seed":null}`: true,
		`{"legal_actions":[],"text":"a","seq":2,"chat":[{"text":"hi"}],"seed":null}`:         false,
		`{"legal_actions":[],"text":"a","seq":1,"chat":[{"text":"ho"}],"seed":null}`:         false,
		`{"legal_actions":[],"text":"a","seq":1,"chat":[],"seed":null}`:                      false,
		`{"legal_actions":[],"text":"a","seq":1,"chat":[{"text":"hi"}]}`:                     false,
	} {
		var was, is any
		check(t, json.Unmarshal([]byte(then), &was))
		check(t, json.Unmarshal([]byte(now), &is))
		if loss := lost("reply", was, is); (loss == "") != same {
			t.Errorf("%s: the loss is %q", now, loss)
		}
	}
}
