package cli

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/localdev/internal/server"
)

// withTemporaryServer serves on a SQLite file that lasts as long as use does.
func withTemporaryServer(games engine.Catalog, stderr io.Writer, use func(url string) error) (err error) {
	dir, err := os.MkdirTemp("", "parlor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(filepath.Join(dir, "parlor.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: store, Games: games, Log: newLogger(stderr, slog.LevelWarn)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()
	return use(running.URL)
}
