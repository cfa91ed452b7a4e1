//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

// With this variable set, the test binary is the command.
const asCommand = "PARLOR_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		Main(builtIn)
		return
	}
	os.Exit(m.Run())
}

// The program's child holds a named pipe open for as long as it lives.
func TestNoProgramOutlivesTheCommandHoweverThatEnds(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs other programs")
	}
	for _, ending := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		must(t, syscall.Mkfifo(pipe, 0o600))
		cmd := exec.CommandContext(t.Context(), os.Args[0], "match", "--parallel", "1", "--seat", "bot:odds", "--seat", "cmd:trap '' HUP TERM; exec 3>'"+pipe+"'; sleep 600 & sleep 600")
		cmd.Env = append(os.Environ(), asCommand+"=1")
		must(t, cmd.Start())
		held, err := os.Open(pipe)
		must(t, err)
		must(t, cmd.Process.Signal(ending))
		if signal.Ignored(ending) { // As under nohup, which the command inherits.
			must(t, cmd.Process.Kill())
		}
		_, err = io.ReadAll(held)
		must(t, errors.Join(err, held.Close()))
		if cmd.Wait() == nil {
			t.Errorf("after %v the match succeeded", ending)
		}
	}
}
