package viewer

import (
	"encoding/json"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/match"
)

var catalog = engine.Catalog(games.All())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reader visits a viewer.
type reader struct {
	*Viewer
	t        *testing.T
	warnings []string
}

// view returns once every file has been found.
func view(t *testing.T, paths ...string) *reader {
	t.Helper()
	r := &reader{t: t}
	var err error
	r.Viewer, err = Open(t.Context(), Config{
		Paths: paths, Games: catalog, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Warn: func(problem string) { r.warnings = append(r.warnings, problem) },
	})
	check(t, err)
	r.index.waitUntil(t.Context(), func(findings) bool { return false })
	return r
}

func (r *reader) ask(method, address string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	r.ServeHTTP(reply, httptest.NewRequestWithContext(r.t.Context(), method, "http://127.0.0.1:8090"+address, nil))
	if reply.Code == http.StatusFound {
		return r.ask(method, reply.Header().Get("Location"))
	}
	return reply
}

var (
	tag          = regexp.MustCompile(`(?s)<style>.*?</style>|<[^>]*>`)
	relativeRoot = regexp.MustCompile(`="(\.\.?/)+`)
)

// want returns the page, with its links from the root. Its text must have all the words.
func (r *reader) want(address string, status int, words ...string) string {
	r.t.Helper()
	reply := r.ask(http.MethodGet, address)
	text := html.UnescapeString(tag.ReplaceAllString(reply.Body.String(), ""))
	if reply.Code != status {
		r.t.Errorf("%s has status %d, want %d: %.600s", address, reply.Code, status, text)
	}
	for _, word := range words {
		if !strings.Contains(text, word) {
			r.t.Errorf("%s lacks %q: %.1500s", address, word, text)
		}
	}
	return relativeRoot.ReplaceAllString(reply.Body.String(), `="/`)
}

var (
	link      = regexp.MustCompile(` (?:href|src|action)="([^"]*)"`)
	gameLink  = regexp.MustCompile(`href="(/sessions/\w+)"`)
	needsHost = regexp.MustCompile(`(?i)method="post"|<textarea|type="(text|password)"`)
)

// wantNoDeadEnds follows every link from the start, though to only one step of each game. It returns the paths reached.
func (r *reader) wantNoDeadEnds() map[string]bool {
	r.t.Helper()
	seen, reached := map[string]bool{}, map[string]bool{}
	for queue := []*url.URL{{Path: "/"}}; len(queue) > 0; queue = queue[1:] {
		page := r.want(queue[0].RequestURI(), http.StatusOK)
		if reached[queue[0].Path] = true; !strings.HasPrefix(page, "<!doctype html>") {
			continue
		}
		if form := needsHost.FindString(page); form != "" {
			r.t.Errorf("%s has a form that needs a server: %s", queue[0], form)
		}
		for _, found := range link.FindAllStringSubmatch(page, -1) {
			next := must(queue[0].Parse(html.UnescapeString(found[1])))
			if key := next.Path + "?" + regexp.MustCompile(`step=\d+`).ReplaceAllString(next.RawQuery, "step"); next.Scheme != "data" && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return reached
}

// table is a game through the engine alone, as a server would export it.
type table struct {
	session *engine.Session
	journal []engine.RawStep
}

func played(id string, spec engine.Spec) *client.Record { return begun(id, spec).ended().record() }

// ended lets every deadline pass.
func (at table) ended() table {
	for !at.session.Status().Ended() {
		session, steps := at.session.Expire(engine.Spectator, at.session.Deadline())
		at = table{session, append(at.journal, steps...)}
	}
	return at
}

// site is the pages of a server that holds the table.
func (at table) site(t *testing.T) *web.Site {
	commit := arena.Commit{SessionID: at.session.View(engine.Spectator).ID, FirstSeq: 1, Snapshot: at.session.Encode()}
	for _, step := range at.journal {
		commit.Steps = append(commit.Steps, step.Encode())
	}
	store, log := memory.New(), slog.New(slog.DiscardHandler)
	check(t, store.Append(t.Context(), commit))
	return web.New(arena.New(arena.Config{Store: store, Games: catalog, Log: log}), log)
}

func begun(id string, spec engine.Spec) table {
	session, journal, err := engine.Create(catalog.Newest(spec.Game), spec, engine.Origin{ID: id, Seed: "seed of " + id}, time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC))
	return table{must(session, err), journal}
}

func (at table) record() *client.Record {
	record := &client.Record{Session: at.session.View(engine.Spectator)}
	var gatherer engine.Gatherer
	for _, raw := range at.journal {
		if step, isWhole := gatherer.Add(raw); isWhole {
			record.Steps = append(record.Steps, at.session.Show(step, engine.Spectator))
		}
	}
	return record
}

// specOf seats Ada with the game's usual bots.
func specOf(game string) engine.Spec {
	info := catalog.Newest(game).Info()
	spec := engine.Spec{Game: game, Seats: []engine.SeatSpec{{Name: "Ada"}}}
	for len(spec.Seats) < info.TableSize() {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: info.Regular})
	}
	if _, ok := info.Options["hands"]; ok {
		spec.Options = map[string]int{"hands": 2}
	}
	return spec
}

func lines(records ...*client.Record) (text string) {
	for _, record := range records {
		text += string(must(json.Marshal(record))) + "\n"
	}
	return text
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// folderOf plays a match, or an exam, between two bots under models' names.
func folderOf(t *testing.T, deals int, isExam bool) string {
	t.Helper()
	config := match.Config{
		Games: catalog, Game: "lucky-hand", Deals: deals, Exam: isExam, Seed: "a seed", Parallel: 2, Out: t.TempDir(),
		Players: []match.Player{{Name: "claude-sonnet-4-5", Seat: "bot:odds"}, {Name: "claude-sonnet-4-6", Seat: "bot:random"}},
	}
	if !isExam {
		config.Options = map[string]int{"hands": 2}
	}
	must(match.Run(t.Context(), config))
	return config.Out
}
