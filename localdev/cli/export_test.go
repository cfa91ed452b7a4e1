package cli

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

// botGame has house bots play a game, which is over as soon as it is created.
func (w agentWorld) botGame(spec engine.Spec) string {
	spec.Seats, spec.Options = []engine.SeatSpec{{Bot: "odds"}, {Bot: "caller"}}, map[string]int{"hands": 2}
	seating, err := client.New(w.url, "").Create(w.Context(), spec)
	must(w.T, err)
	time.Sleep(2 * time.Millisecond) // Lists are ordered to the millisecond.
	return seating.ID
}

func exportedIDs(t *testing.T, args ...string) (ids []string) {
	t.Helper()
	out, err := run(t, append([]string{"export"}, args...)...)
	must(t, err)
	for line := range strings.Lines(out) {
		for record, err := range records.Read(strings.NewReader(line)) {
			must(t, err)
			ids = append(ids, record.Session.ID)
		}
	}
	return ids
}

func TestExportWritesFinishedGamesNewestFirst(t *testing.T) {
	w := newAgentWorld(t)
	var ids []string
	for range 9 {
		ids = slices.Insert(ids, 0, w.botGame(engine.Spec{Game: "lucky-hand"}))
	}
	d12 := w.botGame(engine.Spec{Game: "d12-poker"})
	w.table(engine.SeatSpec{Name: "still playing"})
	for filter, want := range map[string][]string{
		"--limit=2": {d12, ids[0]}, "--game=Lucky-Hand": ids, "--format=jsonl": append([]string{d12}, ids...), "--agent=nobody": nil,
	} {
		if got := exportedIDs(t, "--server", w.url, filter); !slices.Equal(got, want) {
			t.Errorf("%s gave %v, want %v", filter, got, want)
		}
	}

	target, err := url.Parse(w.url)
	must(t, err)
	takenDown := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.URL.Path = strings.Replace(r.Out.URL.Path, ids[1]+"/steps", "gone/steps", 1)
	}})
	defer takenDown.Close()
	if got := exportedIDs(t, "--server", takenDown.URL, "--limit=4"); !slices.Equal(got, []string{d12, ids[0], ids[2], ids[3]}) {
		t.Errorf("with a game taken down midway, got %v", got)
	}
}

func TestExportGivesOneCSVFromAServerOrFromItsFile(t *testing.T) {
	w := newAgentWorld(t)
	w.botGame(engine.Spec{Game: "lucky-hand"})
	w.botGame(engine.Spec{Game: "d12-poker", RevealSeed: new(false)})
	lines, err := run(t, "export", "--server", w.url)
	must(t, err)
	file := filepath.Join(t.TempDir(), "games.jsonl")
	must(t, os.WriteFile(file, []byte(lines), 0o600))
	direct, err := run(t, "export", "--server", w.url, "--format", "csv")
	must(t, err)
	converted, err := run(t, "export", "--format", "csv", file)
	if err != nil || converted != direct || strings.Count(direct, "\r\n") != 1+strings.Count(lines, `"kind":"move"`) {
		t.Errorf("%v:\n%s\n%s", err, direct, converted)
	}
}

func TestExportEndsQuietlyOnAClosedPipe(t *testing.T) {
	w := newAgentWorld(t)
	w.botGame(engine.Spec{Game: "lucky-hand"})
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	root := command(t, builtIn)
	root.SetOut(writer)
	root.SetArgs([]string{"export", "--server", w.url})
	must(t, root.ExecuteContext(t.Context()))
}

func TestExportNamesWhatItRefuses(t *testing.T) {
	w, other := newAgentWorld(t), httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	for arg, want := range map[string]string{
		"--format=xml": "jsonl or csv", "--limit=0": "--limit", "--game=chess": `no game "chess"`, "a.jsonl": "not both", "--server=" + other.URL: "404",
	} {
		if _, err := run(t, "export", "--server", w.url, arg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", arg, err, want)
		}
	}
}
