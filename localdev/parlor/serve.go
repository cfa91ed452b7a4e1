package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/server"
)

type serveFlags struct {
	addr, logLevel string
	store          storeFlags
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server",
		Long: `Run the server until it is interrupted.

PARLOR_OPERATOR_KEY sets the operator's bearer. PARLOR_ACCESS is open or invite;
it is invite once that key is set, and starting a game then takes a key.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd.Context(), flags, cmd.ErrOrStderr()) },
	}
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "the address to listen on")
	cmd.Flags().StringVar(&flags.logLevel, "log-level", "info", "debug (every request), info, warn or error")
	flags.store.register(cmd)
	return cmd
}

func serve(ctx context.Context, flags serveFlags, stderr io.Writer) (err error) {
	var level slog.Level
	if level.UnmarshalText([]byte(flags.logLevel)) != nil {
		return fmt.Errorf("--log-level must be debug, info, warn or error, not %q", flags.logLevel)
	}
	log := newLogger(stderr, level)
	access, err := arena.ParseAccess(os.Getenv("PARLOR_ACCESS"), os.Getenv("PARLOR_OPERATOR_KEY"))
	if err != nil {
		return err
	}
	store, closeStore, err := flags.store.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeStore()) }()

	running, err := server.Start(server.Config{Addr: flags.addr, Store: store, Games: games.All(), Access: access, Log: log})
	if err != nil {
		return err
	}
	go paceCollector(ctx)
	log.Info("listening", "url", running.URL, "store", flags.store.spec)
	select {
	case <-ctx.Done():
		log.Info("shutting down")
	case err = <-running.Failed:
	}
	return errors.Join(err, running.Close())
}

func newLogger(w io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level}))
}
