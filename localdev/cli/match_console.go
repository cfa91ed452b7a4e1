package cli

import (
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// matchLogLines keeps a program that fails in every game from burying the result.
const matchLogLines = 20

// matchConsole shares standard error between the log and, on a terminal, a progress bar.
type matchConsole struct {
	w       io.Writer
	verbose bool

	mu     sync.Mutex
	bar    *progressbar.ProgressBar
	before int // Games from earlier runs, which must not count towards the speed.
	lines  int
}

func (c *matchConsole) logger() *slog.Logger {
	if c.verbose {
		return newLogger(c, slog.LevelDebug)
	}
	return newLogger(c, slog.LevelInfo)
}

// Write takes one line of the log.
func (c *matchConsole) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lines++; c.lines > matchLogLines && !c.verbose {
		return len(line), nil
	}
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	return c.w.Write(line)
}

func (c *matchConsole) progress(finished, all int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar == nil && finished < all && isTerminal(c.w) {
		c.before = finished
		c.bar = progressbar.NewOptions(all-finished,
			progressbar.OptionSetWriter(c.w), progressbar.OptionSetDescription("games"), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	}
	if c.bar != nil {
		_ = c.bar.Set(finished - c.before)
	}
}

func (c *matchConsole) close() {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	if hidden := c.lines - matchLogLines; hidden > 0 && !c.verbose {
		fmt.Fprintf(c.w, "%d more lines of the log were left out; --verbose shows them.\n", hidden)
	}
}
