//go:build !unix

package players

import (
	"context"
	"os"
	"os/exec"
)

func shellCommand(ctx context.Context, command string) (cmd *exec.Cmd, release func(), err error) {
	return exec.CommandContext(ctx, "cmd", "/C", command), func() {}, nil
}

// killGroup ends the shell alone. Its children see their input close.
func killGroup(leader *os.Process) { _ = leader.Kill() }
