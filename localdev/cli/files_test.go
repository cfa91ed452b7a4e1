package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func TestEveryFileThatACommandReadsIsBounded(t *testing.T) {
	newAgentWorld(t)
	hollow := strings.Repeat("{},", 1e6) + "{}"
	players := filepath.Join(t.TempDir(), "players.json")
	must(t, os.WriteFile(players, []byte("["+hollow+"]"), 0o600))
	match := "match --deals 1 --option hands=1 --seat bot:odds --seat bot:random "
	// resumeWith spoils one file of a match's folder. With no text, the file never ends.
	resumeWith := func(name, text string) string {
		folder := t.TempDir()
		_, err := run(t, strings.Fields(match+"--out "+folder)...)
		must(t, err)
		path := filepath.Join(folder, name)
		must(t, os.RemoveAll(path))
		if text == "" {
			must(t, os.Symlink("/dev/zero", path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o600))
		}
		return match + "--out " + folder
	}
	for _, test := range [][2]string{
		{"match --players /dev/zero", "over the limit of 4 MiB"},
		{"table --players /dev/zero", "over the limit of 4 MiB"},
		{"exam --players /dev/zero", "over the limit of 4 MiB"},
		{"match --players " + players, "over 100000 values"},
		{match + "--seed-file /dev/zero", "over the limit of 4 MiB"},
		{"agent --seat bot:odds --name ada --game lucky-hand --key-file /dev/zero", "over the limit of 4 MiB"},
		{"export /dev/zero", "not sound JSON"},
		{"verify /dev/zero", "1 not checked"},
		{resumeWith("match.json", ""), "over the limit"},
		{resumeWith("private/000002-0.json", ""), "over the limit"},
		{resumeWith("deals/000001.json", `{"version":1,"data":[`+hollow+`]}`), "is damaged"},
		{resumeWith("private/000002-0.json", `{"version":1,"data":{"outcome":{},"record":{"steps":[`+hollow+`]}}}`), "is damaged"},
	} {
		if _, err := run(t, strings.Fields(test[0])...); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%s gave %v, want an error with %q", test[0], err, test[1])
		}
	}
}

// lineBreaks are all that Python's splitlines() splits at, but the newline.
const lineBreaks = "\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

func wantWholeLines(t *testing.T, source, lines string) {
	t.Helper()
	if i := strings.IndexAny(lines, lineBreaks); i >= 0 {
		t.Errorf("%s has a bare line break in %q", source, lines[max(0, i-20):i+1])
	}
	if !strings.Contains(lines, `\u001e\u0085\u2028\u2029`) {
		t.Errorf("%s has lost the text:\n%s", source, lines)
	}
}

func TestNoPlayersTextBreaksAJSONLine(t *testing.T) {
	w, text := newAgentWorld(t), "a"+lineBreaks+"b"
	seating := w.table(engine.SeatSpec{Name: "Ada"})
	table := client.New(w.url, "").Table(seating.ID, seating.Tokens[0].Token)
	view, err := table.View(t.Context())
	for must(t, err); !view.Status.Ended(); must(t, err) {
		view, err = table.Act(t.Context(), engine.Move{Action: view.DefaultAction.Action, Turn: &view.Turn, Say: text, Note: text})
	}
	exported, err := run(t, "export")
	must(t, err)
	wantWholeLines(t, "the export", exported)

	folder, heard := t.TempDir(), filepath.Join(t.TempDir(), "heard")
	move, err := json.Marshal(map[string]string{"action": "fold", "say": text, "note": text})
	must(t, err)
	program := `cmd:while read -r line; do printf '%s\n' "$line" >> ` + heard + `; printf '%s\n' '` + string(move) + `'; done`
	_, err = run(t, "match", "--deals", "1", "--option", "hands=3", "--talk", "public", "--out", folder, "--seat", program, "--seat", "bot:caller")
	must(t, err)
	for _, path := range []string{heard, filepath.Join(folder, "games", "000001.jsonl")} {
		data, err := os.ReadFile(path)
		must(t, err)
		wantWholeLines(t, filepath.Base(path), string(data))
	}
}
