package outsider

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/infra/standin"
)

const (
	repoRoot = "../../.."
	example  = repoRoot + "/localdev/example"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// command runs in the example's folder, with any AWS calls sent to a port where nothing listens.
func command(path string, args ...string) *exec.Cmd {
	cmd := standin.Command(path, args...)
	cmd.Dir = example
	cmd.Env = append(append(os.Environ(), "PARLOR_ACCESS=open", "PARLOR_OPERATOR_KEY=", "PARLOR_KEY="), standin.Env("http://127.0.0.1:1")...)
	return cmd
}

// run returns the standard output of a command that must succeed, and print all of wanted.
func run(t *testing.T, cmd *exec.Cmd, wanted ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s\n%s", cmd, err, stdout, &stderr)
	}
	wantAll(t, string(stdout), wanted...)
	return string(stdout)
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

// serve starts a server for the length of the test, and returns the URL that it logs.
func serve(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	stderr := must(cmd.StderrPipe())(t)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		if err := cmd.Wait(); err != nil {
			t.Errorf("%s: %v", cmd, err)
		}
	})
	for log := bufio.NewScanner(stderr); log.Scan(); t.Log(log.Text()) {
		if url := regexp.MustCompile(`url=(\S+)`).FindStringSubmatch(log.Text()); url != nil {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return url[1]
		}
	}
	t.Fatalf("%s ended before it logged its URL", cmd)
	return ""
}
