package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/match"
)

const matchHelp = `Play each deal in every rotation of the seats, with the same luck, and print
each player's mean score with a 95% interval.

For each deal the players stand in a circle, and the table moves round it one place
a game, so everyone holds every seat once. The circles even out who meets whom. A
table with more seats than there are players goes round again. Each seat then has
its own process or memory, and is not told which others its player holds. Teams are
mixed, so gaps are smaller than they would be between whole teams.

A program that is silent for two turns running times out at once for the rest of
that game. Until a player has given a readable move, its games are not scored, and
are played again. After three such turns the match stops, with a sample of what it
said, and exit status 1.

With --out, the records and a report are kept, and the same command resumes or
extends the match. See parlor help results. The log and the progress bar go to
standard error.

--dry-run calls no model, program or server, and names any key_variable that is not
set. It estimates the model calls from 30 deals with a house bot in each model's
seat. It estimates the dollars, with caching and without, from the real prompts of
three deals and replies of 100 tokens.

With --max-tokens the first deal is played alone, and a later one starts only if
there is room for the costliest so far. So the first deal, or a costlier one, can
pass the limit. With --out, earlier runs count too. The endpoints must report their
usage.

` + endpointsHelp

type matchFlags struct {
	match.Config
	players                 playerFlags
	options                 optionFlags
	seedFile                string
	asJSON, dryRun, verbose bool
}

func matchCommand(games engine.Catalog) *cobra.Command {
	f := matchFlags{Config: match.Config{Games: games}}
	cmd := &cobra.Command{
		Use:   "match",
		Short: "Compare bots, programs and models on the same deals",
		Long:  matchHelp,
		Example: fillExample(games, `  parlor match --game {game} --deals 200 --seat cmd:./mine --seat llm:MODEL --seat bot:{bot}
  parlor match --players field.json --table-size 3 --max-tokens 2000000 --out results`),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.players.register(cmd)
	f.options.register(cmd)
	f.addRunFlags(cmd)
	flags := cmd.Flags()
	addGameFlag(cmd, &f.Game, games)
	flags.IntVar(&f.Deals, "deals", 100, "how many deals; each is as many games as there are players")
	flags.IntVar(&f.TableSize, "table-size", 0, "seats at a table (default: one for each player if the game allows it, or else the game's usual size)")
	addTalkFlag(cmd, &f.Talk)
	return cmd
}

// addRunFlags adds the flags that a match and an exam have in common.
func (f *matchFlags) addRunFlags(cmd *cobra.Command) {
	addMannerFlags(cmd, &f.Manner, 0)
	flags := cmd.Flags()
	flags.IntVar(&f.TurnSeconds, "turn-seconds", 0, "the time for a move (default 30, or 600 if a model plays)")
	flags.StringVar(&f.Seed, "seed", "", "the master seed, to play the same deals again (default: 256 random bits)")
	flags.StringVar(&f.seedFile, "seed-file", "", "read the master seed from a file of its own or a match's private/seed.json, which keeps it out of the process list")
	flags.StringVar(&f.Server, "server", "", "play on this server, by push if it has that (default: an embedded one)")
	flags.StringVar(&f.Key, "key", "", "a key for an invite-only --server (default $PARLOR_KEY)")
	flags.StringVar(&f.Out, "out", "", "keep the records and a report in this folder, and resume from it")
	flags.IntVar(&f.Parallel, "parallel", 8, "games at once")
	flags.IntVar(&f.MaxTokens, "max-tokens", 0, "start no deal that is likely to take the models past this many tokens")
	flags.BoolVar(&f.dryRun, "dry-run", false, "count the games, model calls and dollars, and play nothing")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	flags.BoolVar(&f.verbose, "verbose", false, "log every warning and model reply, and not just the first few warnings")
	cmd.MarkFlagsMutuallyExclusive("seed", "seed-file")
}

func (f *matchFlags) run(cmd *cobra.Command) error {
	if cmd.Flags().Changed("seed") && f.Seed == "" {
		return errors.New("--seed is empty; leave it out for random deals")
	}
	if err := f.completeConfig(); err != nil {
		return err
	}
	if f.dryRun {
		plan, err := match.DryRun(cmd.Context(), f.Config)
		if err != nil {
			return err
		}
		return f.print(cmd.OutOrStdout(), plan.WriteJSON, plan.WriteText)
	}
	console := &matchConsole{w: cmd.ErrOrStderr(), verbose: f.verbose}
	f.Log, f.Progress = console.logger(), console.progress
	result, err := match.Run(cmd.Context(), f.Config)
	console.close()
	if result == nil {
		return err
	}
	if f.Out != "" && err == nil {
		defer fmt.Fprintf(cmd.ErrOrStderr(), "The report is %s\nTo replay its games, run: parlor view %s\n", filepath.Join(f.Out, "report.html"), shellWord(f.Out))
	}
	return errors.Join(err, f.print(cmd.OutOrStdout(), result.WriteJSON, result.WriteText))
}

func (f *matchFlags) print(w io.Writer, asJSON, asText func(io.Writer) error) error {
	if f.asJSON {
		return asJSON(w)
	}
	return asText(w)
}

// completeConfig fills in what must first be read from a file, a list or the environment.
func (f *matchFlags) completeConfig() (err error) {
	if f.Key, err = keyFor(f.Server, f.Key); err != nil {
		return err
	}
	if f.Players, err = f.players.read(); err != nil {
		return err
	}
	if f.Options, err = f.options.read(); err != nil {
		return err
	}
	if f.seedFile != "" {
		f.Seed, err = match.ReadSeed(f.seedFile)
	}
	return err
}
