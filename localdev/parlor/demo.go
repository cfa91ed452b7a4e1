package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/localdev/internal/server"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Watch three agents play a game over HTTP",
		Long:  "Start a server on a temporary SQLite file, let three agents play a game on it over HTTP, and print the record.\nIn a terminal, the server stays up to show the record's page.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
}

func demo(ctx context.Context, stdout, stderr io.Writer) (err error) {
	dir, err := os.MkdirTemp("", "parlor-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	store, err := sqlite.Open(filepath.Join(dir, "parlor.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: store, Games: games.All(), Log: newLogger(stderr, slog.LevelWarn)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()

	id, err := playDemo(ctx, client.New(running.URL, ""))
	if err != nil {
		return err
	}
	page := running.URL + "/sessions/" + id
	if err := printRecord(ctx, stdout, page); err != nil || !isTerminal(stdout) {
		return err
	}
	fmt.Fprintf(stdout, "\nReplay this game at %s\nor take a seat at %s. Ctrl-C stops the server.\n", page, running.URL)
	<-ctx.Done()
	return nil
}

// playDemo plays the catalog's first game, and returns the session's id.
func playDemo(ctx context.Context, parlor *client.Client) (string, error) {
	info := games.All()[0].Info()
	spec := engine.Spec{Game: info.ID}
	for _, agent := range demoAgents {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: agent.name})
	}
	seating, err := parlor.Create(ctx, spec)
	if err != nil {
		return "", err
	}
	agents, ctx := errgroup.WithContext(ctx)
	for _, token := range seating.Tokens {
		agent, rng := demoAgents[token.Seat-1], rand.New(rand.NewPCG(rand.Uint64(), 0))
		agents.Go(func() error {
			_, err := parlor.Table(seating.ID, token.Token).Play(ctx, func(_ context.Context, view *engine.View) (engine.Move, error) {
				action := info.Bot(agent.bot)(view, rng)
				return engine.Move{Action: action, Say: agent.remark(action.Name, rng)}, nil
			})
			return err
		})
	}
	return seating.ID, agents.Wait()
}

func printRecord(ctx context.Context, w io.Writer, page string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page+"/record.txt", nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the record could not be read: %s", response.Status)
	}
	_, err = io.Copy(w, response.Body)
	return err
}
