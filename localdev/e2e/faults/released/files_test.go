package released

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/jsonline"
	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/match"
)

// export writes the finished games that have a line removed, as parlor export would.
func (s *stage) export() []byte {
	var out bytes.Buffer
	for _, id := range s.Finished {
		if record := s.verify(id); record.Session.Removals > 0 {
			check(s.t, jsonline.Write(&out, record))
		}
	}
	return out.Bytes()
}

// readRecords verifies each one.
func readRecords(t *testing.T, path string) (all []*client.Record) {
	for record, err := range records.Read(bytes.NewReader(readFile(t, path))) {
		check(t, err)
		check(t, records.Verify(games.All(), record))
		all = append(all, record)
	}
	if len(all) == 0 {
		t.Fatalf("%s has no record", path)
	}
	return all
}

func csvOf(t *testing.T, all []*client.Record) []byte {
	var out bytes.Buffer
	check(t, records.WriteCSVHeader(&out))
	for _, record := range all {
		gap, err := records.WriteCSVRows(&out, games.All(), record)
		check(t, err)
		check(t, gap)
	}
	return out.Bytes()
}

// rowsOf gives each row's cells by their column's name, so that columns may be added.
func rowsOf(t *testing.T, data []byte) (rows []any) {
	lines, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	check(t, err)
	for _, line := range lines[1:] {
		row := map[string]any{}
		for i, cell := range line {
			row[lines[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAnExportVerifiesAndGivesTheSameDecisions(t *testing.T) {
	for _, path := range fixtures(t, "export.jsonl") {
		then, now := readFile(t, filepath.Dir(path), "export.csv"), csvOf(t, readRecords(t, path))
		if loss := lost("rows", rowsOf(t, then), rowsOf(t, now)); loss != "" {
			t.Errorf("%s: %s", path, loss)
		}
	}
}

const (
	savedDeals    = 2
	tokensPerCall = 100
)

// startModel starts an endpoint whose model always folds.
func startModel(t *testing.T) (url string, calls *atomic.Int64) {
	calls = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":"Too weak. {\"action\":\"fold\"}"}}],
			"usage":{"total_tokens":%d,"prompt_tokens":%d,"completion_tokens":10}}`, tokensPerCall, tokensPerCall-10)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1", calls
}

// configOf is what began the folder "match" or "exam".
func configOf(name, out, modelURL string) match.Config {
	config := match.Config{
		Games: games.All(), Game: "lucky-hand", Exam: true, Out: out, Deals: savedDeals, Parallel: 1,
		Players: []match.Player{{Seat: "llm:tiny", URL: modelURL, Price: &match.Price{Input: new(1.0), Output: new(2.0)}}, {Seat: "bot:odds"}},
	}
	if name == "match" {
		config.Game, config.Exam, config.Options = "holdem", false, map[string]int{"hands": 1}
	}
	return config
}

var folders = []string{"match", "exam"}

func writeFolders(t *testing.T, parent string) {
	for _, name := range folders {
		url, _ := startModel(t)
		out := filepath.Join(parent, name)
		_, err := match.Run(t.Context(), configOf(name, out, url))
		check(t, err)
		check(t, os.Remove(filepath.Join(out, "report.html"))) // It is large, and nothing reads it.
		check(t, os.Remove(filepath.Join(out, ".lock")))
	}
}

// resultIn returns result.json, less its sentences.
func resultIn(t *testing.T, folder string) (result map[string]any) {
	check(t, json.Unmarshal(readFile(t, folder, "result.json"), &result))
	delete(result, "verdict")
	delete(result, "limits")
	return result
}

var oldModelURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+/v1`)

// copyFolder moves the folder's model to a new address, as the manual says to.
func copyFolder(t *testing.T, folder, modelURL string) string {
	out := t.TempDir()
	check(t, os.CopyFS(out, os.DirFS(folder)))
	settings := filepath.Join(out, filepath.Base(folder)+".json")
	check(t, os.WriteFile(settings, oldModelURL.ReplaceAll(readFile(t, settings), []byte(modelURL)), 0o600))
	return out
}

func TestAMatchAndAnExamGiveTheSameResultAndCanBeExtended(t *testing.T) {
	for _, name := range folders {
		for _, folder := range fixtures(t, name) {
			t.Run(strings.TrimPrefix(filepath.ToSlash(folder), "testdata/"), func(t *testing.T) {
				saved, err := match.ReadSaved(games.All(), folder)
				check(t, err)
				check(t, saved.WriteReport(io.Discard, 1))

				url, calls := startModel(t)
				config := configOf(name, copyFolder(t, folder, url), url)
				before, err := match.Run(t.Context(), config)
				check(t, err)
				if loss := lost("result", resultIn(t, folder), resultIn(t, config.Out)); loss != "" || calls.Load() > 0 {
					t.Errorf("with nothing left to play, the model was called %d times, and %s", calls.Load(), loss)
				}

				config.Deals++
				after, err := match.Run(t.Context(), config)
				check(t, err)
				if spent := after.TokensSpent - before.TokensSpent; after.Deals != config.Deals || spent == 0 || spent != tokensPerCall*int(calls.Load()) {
					t.Errorf("it has %d deals, and spent %d more tokens in %d calls", after.Deals, spent, calls.Load())
				}
				files, err := filepath.Glob(filepath.Join(config.Out, "games", "*"))
				check(t, err)
				played := 0
				for _, path := range files {
					played += len(readRecords(t, path))
				}
				if played != config.Deals*len(config.Players) {
					t.Errorf("it has the records of %d games", played)
				}
			})
		}
	}
}
