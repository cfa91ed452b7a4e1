package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

func TestVerifyTakesURLsFilesAndFolders(t *testing.T) {
	w := newAgentWorld(t)
	id, seeded := w.botGame(engine.Spec{Game: "lucky-hand"}), w.botGame(engine.Spec{Game: "d12-poker", Seed: new("mine")})
	lines, err := run(t, "export", "--server", w.url)
	must(t, err)
	folder, bad := t.TempDir(), t.TempDir()
	save := func(folder, name, text string) string {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		return filepath.Join(folder, name)
	}
	file := save(folder, "games.jsonl", lines)
	save(folder, "settings.json", `{"deals":3}`)
	save(folder, "report.html", "<p>")
	page := w.url + "/sessions/"
	for _, test := range []struct {
		args        []string
		want, fault string
	}{
		{[]string{page + id, page + id + "/record.txt", page + id + "?step=3#x", w.url + "/api/sessions/" + id}, "4 verified", ""},
		{[]string{page + seeded}, "(seeded: ", ""},
		{[]string{file, folder}, "4 verified", ""},
		{[]string{save(bad, "altered", strings.Replace(lines, `"score":`, `"score":-1,"was":`, 1))}, "seat 1: score is -1", "1 verified, 1 differing, 0 not"},
		{[]string{save(bad, "empty", ""), file}, "it is empty", "2 verified, 0 differing, 1 not"},
		{[]string{bad}, "no records", "1 not checked"},
		{[]string{filepath.Join(bad, "missing")}, "no such file", "1 not checked"},
		{[]string{page + "gone"}, "not_found", "1 not checked"},
		{[]string{w.url}, "a record's URL is like", "1 not checked"},
		{[]string{page + w.table(engine.SeatSpec{Name: "Ada"}).ID}, "not finished", "1 not checked"},
		{[]string{page + w.botGame(engine.Spec{Game: "lucky-hand", RevealSeed: new(false)})}, "withheld", "1 not checked"},
		{nil, "", "say what to verify"},
	} {
		out, err := run(t, append([]string{"verify"}, test.args...)...)
		if !strings.Contains(out, test.want) || (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
			t.Errorf("%v gave %v:\n%s", test.args, err, out)
		}
	}
}

func TestVerifyReadsStandardInput(t *testing.T) {
	w := newAgentWorld(t)
	id := w.botGame(engine.Spec{Game: "lucky-hand"})
	lines, err := run(t, "export", "--server", w.url)
	must(t, err)
	var out strings.Builder
	root := command(t, builtIn)
	root.SetIn(strings.NewReader(lines))
	root.SetOut(&out)
	root.SetArgs([]string{"verify", "-"})
	if err := root.ExecuteContext(t.Context()); err != nil || !strings.Contains(out.String(), id) || strings.Contains(out.String(), "seeded") {
		t.Errorf("%v:\n%s", err, &out)
	}
}
