package players

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/engine"
)

const (
	// maxLine is more than the server takes as a move. The rest of a line is dropped.
	maxLine = 128 << 10

	// exitGrace is how long a program has to leave once its input is closed.
	exitGrace = time.Second

	// finalGrace takes its place for a program that has the final position to deal with.
	finalGrace = 5 * time.Second
)

// process is a running program, with all that it starts.
type process struct {
	cmd   *exec.Cmd
	kill  context.CancelFunc
	log   *slog.Logger
	stdin io.WriteCloser
	lines chan []byte // Closed when it has ended.

	workers sync.WaitGroup
	writing sync.Mutex
	warned  bool
}

func startProcess(command string, logged *stderrLog) (*process, error) {
	ctx, kill := context.WithCancel(context.Background())
	cmd, release, err := shellCommand(ctx, command)
	if err != nil {
		kill()
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	p := &process{cmd: cmd, kill: kill, log: logged.log, lines: make(chan []byte, 64)}
	stdout, stdoutEnd := io.Pipe()
	stderr, stderrEnd := io.Pipe()
	p.cmd.Stdout, p.cmd.Stderr = stdoutEnd, stderrEnd
	p.cmd.Env = slices.DeleteFunc(os.Environ(), isParlorSecret)
	p.cmd.WaitDelay = exitGrace // A child of its own may hold the pipes open.
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		kill()
		release()
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	p.workers.Go(func() {
		_ = p.cmd.Wait() // How it ended is in ProcessState.
		killGroup(p.cmd.Process)
		release()
		_, _ = stdoutEnd.Close(), stderrEnd.Close()
	})
	p.workers.Go(func() {
		defer close(p.lines)
		eachLine(stdout, func(line []byte) { p.lines <- line })
	})
	p.workers.Go(func() { logged.drain(stderr) })
	return p, nil
}

func isParlorSecret(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.HasPrefix(name, "PARLOR_") && (strings.HasSuffix(name, "_KEY") || strings.HasSuffix(name, "_TOKEN"))
}

func eachLine(r io.Reader, use func([]byte)) {
	reader := bufio.NewReaderSize(r, maxLine)
	for {
		line, more, err := reader.ReadLine()
		if err != nil {
			return
		}
		use(slices.Clone(line))
		for more {
			_, more, _ = reader.ReadLine()
		}
	}
}

// send writes a line in the background, since the program may not be reading.
func (p *process) send(line []byte) {
	p.workers.Go(func() { p.write(line) })
}

func (p *process) write(line []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.stdin.Write(line) // A program that has gone shows in its lines.
}

// stop sends a last line, if there is one, and closes the program's input. It
// returns once the program and its children are gone.
func (p *process) stop(last []byte) {
	defer p.kill()
	grace := exitGrace
	if last != nil {
		grace = finalGrace
	}
	defer time.AfterFunc(grace, p.kill).Stop()
	p.workers.Go(func() {
		if last != nil {
			p.write(last)
		}
		_ = p.stdin.Close()
	})
	for open := true; open; {
		_, open = <-p.lines
	}
	p.workers.Wait()
}

// couldNotStart reports whether the shell found nothing to run. Call it after stop.
func (p *process) couldNotStart() bool {
	code := p.cmd.ProcessState.ExitCode()
	return code == 126 || code == 127
}

func (p *process) warnOfJunk(line []byte) {
	if !p.warned {
		p.log.Warn("skipping output that is not a JSON object; print it to standard error", "line", engine.Quote(string(line)))
	}
	p.warned = true
}
