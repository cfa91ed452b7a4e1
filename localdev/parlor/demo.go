package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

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
		Long:  "Start a server on a temporary SQLite file, let three agents play a game on it over HTTP, and print the record.",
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

	parlor := client.New(running.URL, "")
	id, err := playDemo(ctx, parlor)
	if err != nil {
		return err
	}
	return printRecord(ctx, stdout, parlor, id)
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

func printRecord(ctx context.Context, w io.Writer, parlor *client.Client, id string) error {
	table := parlor.Table(id, "")
	view, err := table.View(ctx)
	if err != nil {
		return err
	}
	steps, err := table.Steps(ctx)
	if err != nil {
		return err
	}
	var record strings.Builder
	for _, step := range steps {
		fmt.Fprint(&record, step.At.Format("15:04:05 "))
		switch step.Kind {
		case engine.KindMove:
			action, _ := step.Action.MarshalJSON()
			fmt.Fprintf(&record, "%s plays %s\n", view.Seats[step.Seat-1].Name, action)
		case engine.KindMessage:
			fmt.Fprintf(&record, "%s says %q\n", view.Seats[step.Seat-1].Name, step.Text)
		default:
			fmt.Fprintf(&record, "%s %s\n", step.Kind, step.Facts)
		}
	}
	_, err = fmt.Fprintf(w, "%s\n%s\n", &record, view.Text)
	return err
}
