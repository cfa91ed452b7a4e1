package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

func TestMatchPrintsOnlyItsJSONAndKeepsRecordsThatVerify(t *testing.T) {
	dir := t.TempDir()
	out, err := run(t, "match", "--game", "lucky-hand", "--deals", "4", "--option", "hands=2", "--json", "--out", dir,
		"--seat", "bot:random", "--seat", "bot:odds", "--seat", `cmd:while read -r line; do echo '{"action":"fold","note":"a, b"}'; done`)
	if err != nil {
		t.Fatal(err)
	}
	var result struct {
		Games   int
		Players []struct {
			Name              string
			Mean              float64
			CI95              []float64
			Illegal, Timeouts *int
		}
	}
	if err := json.Unmarshal([]byte(out), &result); err != nil || result.Games != 12 || len(result.Players) != 3 {
		t.Fatalf("%v in %s", err, out)
	}
	if p := result.Players[1]; p.Name != "bot:odds" || p.CI95[0] > p.Mean || p.CI95[1] < p.Mean || p.Illegal == nil || p.Timeouts == nil {
		t.Errorf("the second player is %+v", p)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "games", "*"))
	if out, err := run(t, append([]string{"verify"}, files...)...); err != nil || !strings.Contains(out, "12 verified") {
		t.Errorf("verify gave %v:\n%s", err, out)
	}
}

func TestAMatchsCSVNamesThePlayerOfEachRowInReleasedFoldersToo(t *testing.T) {
	serveModel(t, staysInAndTalks)
	dir := t.TempDir()
	_, err := run(t, "match", "--deals", "1", "--out", dir, "--seat", "llm:tiny", "--seat", "bot:odds")
	must(t, err)
	for _, source := range []string{dir, "../match/testdata/v1", "../match/testdata/v1/games/000002.jsonl"} {
		out, err := run(t, "export", "--format", "csv", source)
		must(t, err)
		_, rows, _ := strings.Cut(out, "\n")
		model, bot := strings.Count(rows, `,"llm:tiny","llm:tiny",`), strings.Count(rows, `,"bot:odds","bot:odds",`)
		if model == 0 || bot == 0 || model+bot != strings.Count(rows, "\r\n") || model != strings.Count(rows, "bluffing")+strings.Count(rows, "Your go") {
			t.Errorf("%s gave\n%s", source, out)
		}
	}
}
