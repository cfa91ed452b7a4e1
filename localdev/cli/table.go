package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/players"
)

const tableHelp = `Seat a cast of players at one listed table under their own names, show the game
as it goes, and print its page's address. What was private is shown at the end.

With no --server, one is started on a temporary file, and its games go when it
stops. In a terminal it stays up to show their pages. To keep them, give the
address of a parlor serve.

With --every, games are played one at a time until Ctrl-C or --games. A game that
fails stops the command only if it is the first.

` + endpointsHelp

// tableTurnSeconds leaves a slow model time to be corrected twice.
const tableTurnSeconds = 180

type tableFlags struct {
	players     playerFlags
	options     optionFlags
	catalog     engine.Catalog
	manner      cast.Manner
	spec        engine.Spec
	server, key string
	games       int
	every       time.Duration
	logLevel    string
}

func tableCommand(games engine.Catalog) *cobra.Command {
	f := tableFlags{catalog: games}
	cmd := &cobra.Command{
		Use:   "table",
		Short: "Seat a cast of models at one table, and watch them play and talk",
		Long:  tableHelp,
		Example: `  parlor table --players cast.json
  parlor table --players cast.json --server https://parlor.example --every 1h`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.players.register(cmd)
	f.options.register(cmd)
	addMannerFlags(cmd, &f.manner, players.UsualRemarks)
	flags := cmd.Flags()
	addGameFlag(cmd, &f.spec.Game, games)
	addTalkFlag(cmd, &f.spec.Talk)
	f.spec.TurnSeconds = flags.Int("turn-seconds", tableTurnSeconds, "the time for a move")
	flags.StringVar(&f.server, "server", "", "play on this server (default: a temporary one)")
	flags.StringVar(&f.key, "key", "", "a key for an invite-only --server (default $PARLOR_KEY)")
	flags.IntVar(&f.games, "games", 0, "stop after this many games (default: 1, or never with --every)")
	flags.DurationVar(&f.every, "every", 0, "start a game this often, such as 1h, or as soon as the one before has ended")
	flags.StringVar(&f.logLevel, "log-level", "warn", "debug (the models' replies), info, warn or error")
	return cmd
}

func (f *tableFlags) run(cmd *cobra.Command) error {
	switch {
	case f.games < 1 && cmd.Flags().Changed("games"):
		return fmt.Errorf("--games must be 1 or more, not %d", f.games)
	case f.every <= 0 && cmd.Flags().Changed("every"):
		return fmt.Errorf("--every must be a time such as 30m or 1h, not %s", f.every)
	case f.every == 0:
		f.games = max(f.games, 1)
	}
	key, err := keyFor(f.server, f.key)
	if err != nil {
		return err
	}
	t, err := f.seatCast(cmd)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	if f.server != "" {
		return f.playGames(ctx, t, contact.Server(f.server), key)
	}
	return withTemporaryServer(f.catalog, cmd.ErrOrStderr(), func(url string) error {
		if err := f.playGames(ctx, t, url, ""); err != nil || ctx.Err() != nil || !isTerminal(cmd.OutOrStdout()) {
			return err
		}
		fmt.Fprintln(t.out, "Ctrl-C stops the server.")
		<-ctx.Done()
		return nil
	})
}

func (f *tableFlags) seatCast(cmd *cobra.Command) (*castTable, error) {
	field, err := f.players.read()
	if err != nil {
		return nil, err
	}
	options, err := f.options.read()
	if err != nil {
		return nil, err
	}
	if len(field) == 0 {
		return nil, errors.New("say who plays with --players FILE, or with --seat")
	}
	log, err := loggerAt(cmd.ErrOrStderr(), f.logLevel)
	if err != nil {
		return nil, err
	}
	f.spec.Game, f.spec.Options = gameID(f.spec.Game), options
	return newCastTable(f.catalog, f.spec, field, f.manner, withoutControls{cmd.OutOrStdout()}, log)
}

// playGames plays --games games. With --every, one that fails stops the rest only if it is the first.
func (f *tableFlags) playGames(ctx context.Context, t *castTable, server, key string) error {
	parlor := client.New(server, key)
	parlor.Patience = contact.FirstPatience
	if _, err := parlor.Game(ctx, t.spec.Game); err != nil {
		return fmt.Errorf("ask %s for the game: %w", server, err)
	}
	parlor.Patience = playPatience
	contact.WaitOutLimits(parlor, t.log)
	for played := 1; ; played++ {
		next := time.Now().Add(f.every)
		switch err := t.play(ctx, parlor, server); {
		case ctx.Err() != nil:
			return nil // Being interrupted is how --every is meant to stop.
		case played == f.games, err != nil && (played == 1 || f.every == 0):
			return err
		case err != nil:
			t.log.Error("the game failed", "why", err)
		}
		if time.Until(next) > 0 {
			fmt.Fprintln(t.out, "The next game starts at", next.Format(time.DateTime))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
			fmt.Fprintln(t.out)
		}
	}
}
