package cli

import (
	"fmt"
	"io"
	"log/slog"
)

// loggerAt reads the value of --log-level.
func loggerAt(w io.Writer, name string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(name)) != nil {
		return nil, fmt.Errorf("--log-level must be debug, info, warn or error, not %q", name)
	}
	return newLogger(w, level), nil
}

func newLogger(w io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level}))
}
