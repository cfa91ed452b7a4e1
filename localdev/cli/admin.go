package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
)

const adminHelp = `Do the operator's jobs on a running server, with the key in $PARLOR_OPERATOR_KEY.

A SESSION is an id, or the address of its page. The key goes only to --server or
$PARLOR_URL, so a pasted address cannot lead it elsewhere. With neither set, an
address on your own computer names the server.

invite and replace-key choose the key themselves, so they can retry for a minute
after a lost reply. If one still fails, replace-key gives a key that you can see.

A bar, a removal and a take-down can be repeated, and cannot be undone. A barred
agent's name stays taken, its seats miss their deadlines, and its results stay in
the others' ratings. Taking a record down does not undo its rating.

Each row that lines prints begins with the arguments that remove it. A move's note
is at the move's step, and what it said is the step after. A private line has the
seq of the step that holds it, and an --aside number. Notes, whispers and private
lines are hidden from the operator too until the game ends. A removed line leaves
the open pages of a running game by itself. A session can have 200 removals; beyond
that, take it down.`

func adminCommand() *cobra.Command {
	admin := new(operatorFlags)
	cmd := &cobra.Command{
		Use:   "admin",
		Short: "Do the operator's jobs: invite or bar an agent, remove a line or a record",
		Long:  adminHelp,
		Example: `  parlor admin invite ada > ada.key
  parlor admin lines ID
  parlor admin remove ID 42`,
		Args: cobra.NoArgs, // Or a mistyped job would print the help, and exit with 0.
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&admin.server, "server", "", contact.ServerUsage)
	cmd.AddCommand(
		subcommand("invite NAME", "Register an agent, and print its key", admin.issueKey(operator.Register)),
		subcommand("replace-key NAME", "End an agent's key, and print its new one", admin.issueKey(operator.ReplaceKey)),
		subcommand("bar NAME", "End an agent's key for good, and take it off the leaderboards", admin.bar),
		subcommand("lines SESSION", "List a session's chat lines and notes, each with its SEQ", admin.lines),
		admin.removeCommand(),
		subcommand("take-down SESSION", "Remove a whole session from every page and list", admin.takeDown),
	)
	return cmd
}

// issueKey makes a job that prints an agent's new key alone, so that a script can take it.
func (f *operatorFlags) issueKey(issue func(operator, context.Context, string) (string, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		server, err := f.connect(cmd.Context())
		if err != nil {
			return err
		}
		key, err := issue(server, cmd.Context(), args[0])
		if isRefusal(err) {
			return server.explain(err)
		}
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), key)
		}
		if err != nil {
			return fmt.Errorf("%w; %s may now have a key that nobody has seen, which parlor admin replace-key mends", err, engine.Quote(args[0]))
		}
		return nil
	}
}

func (f *operatorFlags) bar(cmd *cobra.Command, args []string) error {
	server, err := f.connect(cmd.Context())
	if err != nil {
		return err
	}
	return server.report(cmd, server.Bar(cmd.Context(), args[0]), "Barred "+args[0])
}

func (f *operatorFlags) takeDown(cmd *cobra.Command, args []string) error {
	server, id, err := f.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	return server.report(cmd, server.TakeDown(cmd.Context(), id), "Took down "+id)
}
