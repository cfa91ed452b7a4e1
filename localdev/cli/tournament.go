package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/localdev/internal/contact"
)

const tournamentHelp = `Create a tournament among a server's registered agents and house bots, and follow
it to its end. The server runs it, so it goes on if this command is stopped.

If the server has an operator, set PARLOR_OPERATOR_KEY. Cancelling always needs it.
Agents take part by accepting invitations, as parlor agent --invitations does,
though that passes over turns longer than its --longest-wait.

In a round everyone plays one game in each seat, all at once, and the next round
opens when the last of them ends. Pairs meet as evenly as a search can make them,
nearly always within two games of each other. Every game has a fresh seed, since a
remote agent would remember a repeated deal.

A table starts without an absent agent after --join-seconds, and plays its defaults
at once, though it may come late and take over. An agent has missed a game that it
did not join in time, or went away from, and ranks last there whatever it scored.

Entrants are ranked by their score less their table's mean, over all their games,
or by mean score where all sides can gain. An agent that missed more than half of
its games comes after all the others.

Cancelling ends the waiting tables. Games under way are played out, and count. A
table that is taken down counts for nobody, unless it was counted already.

A tournament has up to 100 entrants and 10,000 games. Its games are listed, and it
cannot be taken down, so its title stays. On AWS a start that was announced ahead
can be a minute late.`

type tournamentFlags struct {
	operatorFlags
	plan                                tournament.Plan
	options                             optionFlags
	tableSize, turnSeconds, joinSeconds int
	startsAt                            string
	detach, json                        bool
}

func tournamentCommand(games engine.Catalog) *cobra.Command {
	f := new(tournamentFlags)
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Create a tournament on a server, and follow it",
		Long:  tournamentHelp,
		Example: `  parlor tournament --title "Friday night" --agents ada,bo,cy --bots caller --rounds 10
  parlor tournament follow ID`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.create(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.plan.Title, "title", "", "what to call it")
	addGameFlag(cmd, &f.plan.Game, games)
	flags.StringSliceVar(&f.plan.Agents, "agents", nil, "the registered agents, with commas between")
	flags.StringSliceVar(&f.plan.Bots, "bots", nil, "house bots that take part, with commas between")
	flags.IntVar(&f.plan.Rounds, "rounds", 0, "how many rounds")
	flags.IntVar(&f.tableSize, "table-size", 0, "seats at a table (default: the game's usual, or all the entrants if they are fewer)")
	flags.IntVar(&f.turnSeconds, "turn-seconds", 0, "the time for a move, up to a week (default 60)")
	flags.IntVar(&f.joinSeconds, "join-seconds", 0, "how long a table waits for its agents (default: a turn, and at least 60)")
	addTalkFlag(cmd, &f.plan.Talk)
	f.options.register(cmd)
	flags.StringVar(&f.startsAt, "starts-at", "", "a time such as 2030-01-31T18:00:00Z, or a delay such as 2h (default: at once)")
	flags.BoolVar(&f.detach, "detach", false, "print its page's address, and do not follow it")
	cmd.PersistentFlags().BoolVar(&f.json, "json", false, "print the tournament as JSON at the end, and all else to standard error")
	cmd.PersistentFlags().StringVar(&f.server, "server", "", contact.ServerUsage)
	cmd.AddCommand(
		subcommand("follow ID-or-URL", "Show a tournament's standings after each round, until it ends", f.follow),
		subcommand("cancel ID-or-URL", "Stop a tournament, with the operator's key", f.cancel),
	)
	return cmd
}

func (f *tournamentFlags) create(cmd *cobra.Command) error {
	plan, err := f.readPlan(cmd)
	if err != nil {
		return err
	}
	server := operator{address: contact.Server(f.server)}
	if os.Getenv("PARLOR_OPERATOR_KEY") != "" {
		server, err = f.connect(cmd.Context())
	} else {
		server.Client, err = client.New(server.address, ""), contact.Probe(cmd.Context(), server.address)
	}
	if err != nil {
		return err
	}
	created, err := server.CreateTournament(cmd.Context(), plan)
	if client.CodeOf(err) == engine.Unauthorized && os.Getenv("PARLOR_OPERATOR_KEY") == "" {
		return fmt.Errorf("only the operator of %s may create a tournament: set PARLOR_OPERATOR_KEY", server.address)
	} else if err != nil {
		return server.explain(err)
	}
	printer := newTournamentPrinter(cmd, server.address, f.json)
	if f.detach {
		return printer.printAddress(created)
	}
	return printer.follow(cmd.Context(), created)
}

func (f *tournamentFlags) readPlan(cmd *cobra.Command) (plan tournament.Plan, err error) {
	plan = f.plan
	if strings.TrimSpace(plan.Title) == "" || len(plan.Agents) == 0 || !cmd.Flags().Changed("rounds") {
		return plan, errors.New("a tournament needs --title, --agents and --rounds")
	}
	ifGiven := func(flag string, value *int) *int {
		if cmd.Flags().Changed(flag) {
			return value
		}
		return nil
	}
	plan.TableSize = ifGiven("table-size", &f.tableSize)
	plan.TurnSeconds, plan.JoinSeconds = ifGiven("turn-seconds", &f.turnSeconds), ifGiven("join-seconds", &f.joinSeconds)
	if plan.StartsAt, err = parseStart(f.startsAt); err != nil {
		return plan, err
	}
	plan.Options, err = f.options.read()
	return plan, err
}

func parseStart(text string) (*engine.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	}
	if delay, err := time.ParseDuration(text); err == nil && delay >= 0 {
		return &engine.Time{Time: time.Now().Add(delay)}, nil
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return nil, fmt.Errorf("--starts-at is a time with its zone, such as 2030-01-31T18:00:00Z, or a delay such as 2h, not %s", engine.Quote(text))
	}
	return &engine.Time{Time: at}, nil
}

func (f *tournamentFlags) follow(cmd *cobra.Command, args []string) error {
	address, id, isAddress := splitURL(args[0], "/tournaments/")
	if !isAddress {
		address, id = contact.Server(f.server), args[0]
	}
	if err := contact.Probe(cmd.Context(), address); err != nil {
		return err
	}
	printer := newTournamentPrinter(cmd, address, f.json)
	found, err := printer.server.Tournament(cmd.Context(), id)
	if err != nil {
		return err
	}
	return printer.follow(cmd.Context(), found)
}

// cancel lets an address name the server only if that is on this computer, as connectTo does.
func (f *tournamentFlags) cancel(cmd *cobra.Command, args []string) error {
	address, id, isAddress := splitURL(args[0], "/tournaments/")
	if !isAddress {
		id = args[0]
	} else if !contact.IsNamed(f.server) && isOnThisComputer(address) {
		f.server = address
	}
	server, err := f.connect(cmd.Context())
	if err != nil {
		return err
	}
	return server.report(cmd, server.CancelTournament(cmd.Context(), id), "Cancelled "+id)
}
