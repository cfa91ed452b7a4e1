package oracles_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/infra/standin"
)

// ask runs a script with a pinned Python library. The script reads a JSON list
// of cases on stdin, and writes a list with a verdict on each.
func ask[Verdict, Case any](t *testing.T, library, script string, cases []Case) (verdicts []Verdict) {
	kit, err := standin.Tool(library)
	if err != nil {
		t.Fatal(err)
	}
	input, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(kit), "python"), script)
	cmd.Env = append(cmd.Environ(), "PYTHONDONTWRITEBYTECODE=") // Or the library is compiled at every start.
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, &verdicts); err != nil || len(verdicts) != len(cases) {
		t.Fatalf("%d verdicts on %d cases: %v", len(verdicts), len(cases), err)
	}
	return verdicts
}
