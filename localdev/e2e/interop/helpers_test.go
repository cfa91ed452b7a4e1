package interop

import (
	"bytes"
	"crypto/rand"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/checkout"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
	"github.com/parlor/parlor/localdev/internal/server"
)

const (
	repoRoot = "../../.."

	// patience ends a program that hangs, and is ample on a loaded machine.
	patience = 5 * time.Minute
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

// localServer returns the URL of a new server, whose access is open or invite.
func localServer(t *testing.T, access string) string {
	t.Helper()
	running := must(server.Start(server.Config{
		Addr: "127.0.0.1:0", Store: memory.New(), Games: games.All(),
		Access: must(arena.ParseAccess(access, operatorKey))(t), Log: slog.New(slog.DiscardHandler),
	}))(t)
	t.Cleanup(func() { _ = running.Close() })
	return running.URL
}

// lambdaStack is localServer, as template.yaml deploys it.
func lambdaStack(t *testing.T, access string) string {
	t.Helper()
	template := must(lambdastack.Load(map[string]string{"Access": access, "OperatorKey": operatorKey}))(t)
	binaries := must(lambdastack.Build(template))(t)
	t.Cleanup(binaries.Remove)
	stack := must(lambdastack.Start(lambdastack.Config{Template: template, Binaries: binaries}))(t)
	t.Cleanup(stack.Close)
	return stack.URL
}

func register(t *testing.T, url string) (key string) {
	t.Helper()
	return must(client.New(url, operatorKey).Register(t.Context(), "agent-"+rand.Text()))(t)
}

// program is a child process that ends with its test.
type program struct {
	cmd    *exec.Cmd
	output bytes.Buffer
	wait   func() error
}

// start runs a program in an empty folder, with none of the user's servers, keys or proxies.
func start(t *testing.T, env []string, path string, args ...string) *program {
	t.Helper()
	checkout.DependOnSources()
	p := &program{cmd: standin.Command(path, args...)}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = t.TempDir(), &p.output, &p.output, time.Second
	p.cmd.Env = append(standin.Env("http://127.0.0.1:1"), "HOME="+p.cmd.Dir, "PATH="+os.Getenv("PATH"))
	p.cmd.Env = append(p.cmd.Env, env...)
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p.wait = sync.OnceValue(p.cmd.Wait)
	watchdog := time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = p.cmd.Process.Kill()
		if _ = p.wait(); t.Failed() {
			t.Logf("%s printed:\n%s", p.cmd, &p.output)
		}
	})
	return p
}

// finish returns what the program printed, and fails the test if the program failed.
func (p *program) finish(t *testing.T) string {
	t.Helper()
	if err := p.wait(); err != nil {
		t.Fatalf("%s: %v", filepath.Base(p.cmd.Path), err)
	}
	return p.output.String()
}

func python(t *testing.T, script string, args ...string) *program {
	t.Helper()
	return start(t, nil, must(standin.Tool("python"))(t), append([]string{must(filepath.Abs(script))(t)}, args...)...)
}

// wantPlayedOut checks that a game finished, and that every seat made all its own moves.
func wantPlayedOut(t *testing.T, table *client.Table) (chat string) {
	t.Helper()
	view := must(table.View(t.Context()))(t)
	if view.Status != engine.Finished {
		t.Fatalf("the game is %s, want finished", view.Status)
	}
	moved := map[int]bool{}
	var lines []string
	for _, step := range must(table.Steps(t.Context()))(t) {
		if step.Timeout || step.Fallback {
			t.Errorf("seat %d did not choose the move at step %d", step.Seat, step.Seq)
		}
		if step.Kind == engine.KindMove {
			moved[step.Seat] = true
		}
		if step.Kind == engine.KindMessage {
			lines = append(lines, step.Text)
		}
	}
	if len(moved) != len(view.Seats) {
		t.Errorf("only seats %v moved", moved)
	}
	return strings.Join(lines, "\n")
}
