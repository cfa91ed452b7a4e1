package cli

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func demoCommand(games engine.Catalog) *cobra.Command {
	var id string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch agents play a game over HTTP",
		Long:  "Start a server on a temporary SQLite file, let agents play a game on it over HTTP, and print the record.\nIn a terminal, the server stays up to show the record's page.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			game, err := games.Find(gameID(id))
			if err != nil {
				return err
			}
			return withTemporaryServer(games, cmd.ErrOrStderr(), func(url string) error { return demo(cmd.Context(), game.Info(), cmd.OutOrStdout(), url) })
		},
	}
	addGameFlag(cmd, &id, games)
	return cmd
}

func demo(ctx context.Context, info engine.Info, stdout io.Writer, url string) error {
	id, err := playDemo(ctx, info, client.New(url, ""))
	if err != nil {
		return err
	}
	page := url + "/sessions/" + id
	if err := printRecord(ctx, stdout, page); err != nil || !isTerminal(stdout) {
		return err
	}
	fmt.Fprintf(stdout, "\nReplay this game at %s\nor take a seat at %s. Ctrl-C stops the server.\n", page, url)
	<-ctx.Done()
	return nil
}

// playDemo plays one game, and returns the session's id.
func playDemo(ctx context.Context, info engine.Info, parlor *client.Client) (string, error) {
	spec, cast := engine.Spec{Game: info.ID}, demoCast(info)
	for _, agent := range cast {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: agent.name})
	}
	seating, err := parlor.Create(ctx, spec)
	if err != nil {
		return "", err
	}
	agents, ctx := errgroup.WithContext(ctx)
	for _, token := range seating.Tokens {
		agent, rng := cast[token.Seat-1], rand.New(rand.NewPCG(rand.Uint64(), 0))
		agents.Go(func() error {
			_, err := parlor.Table(seating.ID, token.Token).Play(ctx, func(_ context.Context, view *engine.View) (engine.Move, error) {
				return agent.move(info, view, rng), nil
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
