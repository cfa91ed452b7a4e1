package sam

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

const (
	root = "../.."

	// nowhere is the endpoint for tools that should call nothing.
	nowhere = "http://127.0.0.1:1"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func write(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, data, 0o700))
	return path
}

// source returns a copy of the template. Reading it here tells Go's test cache about it.
func source(t *testing.T) string {
	t.Helper()
	return write(t, t.TempDir(), "template.yaml", read(t, root+"/template.yaml"))
}

// tool prepares a pinned tool that can reach neither an account nor Docker.
// "python" is the one that has SAM's libraries.
func tool(t *testing.T, endpoint, name string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := standin.Tool(strings.Replace(name, "python", "sam", 1))
	must(t, err)
	cmd := standin.Command(filepath.Join(filepath.Dir(path), name), args...)

	// SAM looks online for a newer release unless it has just done so.
	home := t.TempDir()
	write(t, home, "metadata.json", fmt.Appendf(nil, `{"lastVersionCheck":%d}`, time.Now().Unix()))
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "AWS_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, standin.Env(endpoint)...)
	cmd.Env = append(cmd.Env, "SAM_CLI_POLL_DELAY=0.1", "__SAM_CLI_APP_DIR="+home, "DOCKER_HOST=unix://"+filepath.Join(home, "none.sock"))
	// Without its bytecode, SAM compiles itself again at every start.
	cmd.Env = append(cmd.Env, "PYTHONDONTWRITEBYTECODE=")
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s\n%s", cmd, err, stdout, &stderr)
	}
	return stdout
}
