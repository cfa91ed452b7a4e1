//go:build !unix

package players

import (
	"context"
	"os"
	"os/exec"
)

func shellCommand(ctx context.Context, command string) *exec.Cmd {
	return exec.CommandContext(ctx, "cmd", "/C", command)
}

// killGroup ends the shell alone. Its children see their input close.
func killGroup(leader *os.Process) { _ = leader.Kill() }
