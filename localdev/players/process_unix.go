//go:build unix

package players

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// watcherScript runs $1 beside a watcher, which ends the whole process group once
// descriptor 3 closes. So nothing outlives this process, however it dies.
const watcherScript = `(read -r _ <&3; kill -9 0) </dev/null >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-`

// shellCommand runs in a process group of its own, so that its children can be
// ended with it. Call release once it has ended.
func shellCommand(ctx context.Context, command string) (cmd *exec.Cmd, release func(), err error) {
	watchersEnd, ourEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	cmd = exec.CommandContext(ctx, "/bin/sh", "-c", watcherScript, "sh", command)
	cmd.ExtraFiles = []*os.File{watchersEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { killGroup(cmd.Process); return nil }
	return cmd, func() { _, _ = watchersEnd.Close(), ourEnd.Close() }, nil
}

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
