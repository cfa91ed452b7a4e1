//go:build unix

package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

type examResult struct {
	Hands   int
	Players []struct {
		Name    string
		Mean    float64
		CI95    []float64
		RawMean *float64  `json:"raw_mean"`
		RawCI95 []float64 `json:"raw_ci95"`
		Worst   []struct{ Position struct{ Note string } }
	}
}

func examJSON(t *testing.T, args ...string) (result examResult) {
	t.Helper()
	out, err := run(t, append([]string{"exam", "--json"}, args...)...)
	must(t, err)
	must(t, json.Unmarshal([]byte(out), &result))
	return result
}

func TestAModelsExamIsKeptWithRecordsThatVerifyAndExport(t *testing.T) {
	serveModel(t, func(request string) string { return "I feel lucky. " + staysInAndTalks(request) })
	dir := t.TempDir()
	result := examJSON(t, "--game", "lucky-hand", "--hands", "11", "--table-size", "3", "--seed", "s", "--out", dir, "--seat", "llm:tiny")
	if p := result.Players[0]; result.Hands != 11 || p.CI95[0] >= p.Mean || p.CI95[1] <= p.Mean || p.RawMean == nil || len(p.RawCI95) != 2 || p.Worst[0].Position.Note != "I feel lucky." {
		t.Errorf("got %+v", result)
	}
	if out, err := run(t, "verify", dir); err != nil || !strings.Contains(out, "11 verified") {
		t.Errorf("verify gave %v:\n%s", err, out)
	}
	if out, err := run(t, "export", "--format", "csv", dir); err != nil || !strings.Contains(out, `,"llm:tiny","llm:tiny",`) || !strings.Contains(out, `,"The solver","bot:solver",`) {
		t.Errorf("export gave %v:\n%s", err, out)
	}
}

// The program counts the games that it is started for, and hangs in the fourth with a named pipe open.
func TestAKilledExamPlaysOnlyTheHandsThatWereNotFinished(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs other programs")
	}
	dir := t.TempDir()
	pipe, starts := filepath.Join(dir, "pipe"), filepath.Join(dir, "starts")
	must(t, syscall.Mkfifo(pipe, 0o600))
	program := `cmd:echo >>'` + starts + `'; if [ $(wc -l <'` + starts + `') = 4 ]; then sleep 600 >'` + pipe + `'; fi; while read -r line; do echo '{"action":"fold"}'; done`
	args := []string{"--hands", "6", "--parallel", "1", "--out", filepath.Join(dir, "out"), "--seat", program}
	cmd := exec.CommandContext(t.Context(), os.Args[0], append([]string{"exam"}, args...)...)
	cmd.Env = append(os.Environ(), asCommand+"=1")
	must(t, cmd.Start())
	held, err := os.Open(pipe)
	must(t, err)
	defer held.Close()
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	result := examJSON(t, args...)
	if started, _ := os.ReadFile(starts); result.Hands != 6 || len(started) != 7 {
		t.Errorf("after %d starts, got %+v", len(started), result)
	}
}

func TestTheExamsHelpSaysWhatItsScoreIsNot(t *testing.T) {
	if out, err := run(t, "exam", "--help"); err != nil || !strings.Contains(out, "easy to exploit") || strings.Contains(out, "holdem") {
		t.Errorf("%v:\n%s", err, out)
	}
}
