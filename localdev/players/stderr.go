package players

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
)

const (
	// maxLoggedBytes is how much of a program's standard error is logged in one game.
	maxLoggedBytes = 64 << 10

	// lineOverhead is about what the log adds to each line.
	lineOverhead = 128

	// keptTailBytes is enough for the end of a stack trace.
	keptTailBytes = 300
)

// stderrLog logs what a program's processes write to standard error in one game.
type stderrLog struct {
	log    *slog.Logger
	logged int

	mu   sync.Mutex
	tail []byte
}

// drain logs a process's standard error, up to the game's limit. It reads to the end in
// any case, so that the program never blocks.
func (s *stderrLog) drain(stderr io.Reader) {
	s.mu.Lock()
	s.tail = nil
	s.mu.Unlock()
	reader := bufio.NewReader(io.TeeReader(stderr, s))
	for s.logged < maxLoggedBytes {
		line, _, err := reader.ReadLine()
		if err != nil {
			return
		}
		s.log.Info("the program says", "stderr", string(line))
		if s.logged += len(line) + lineOverhead; s.logged >= maxLoggedBytes {
			s.log.Warn(fmt.Sprintf("the rest of the program's standard error in this game is dropped, as it has filled %d KiB of log", maxLoggedBytes>>10))
		}
	}
	_, _ = io.Copy(io.Discard, reader)
}

// Write keeps the end of what was written.
func (s *stderrLog) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tail = append(s.tail, data[max(0, len(data)-keptTailBytes):]...)
	s.tail = s.tail[max(0, len(s.tail)-keptTailBytes):]
	return len(data), nil
}

func (s *stderrLog) lastWords() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.TrimSpace(string(s.tail))
}
