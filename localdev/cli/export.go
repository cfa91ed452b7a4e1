package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/internal/jsonline"
	"github.com/parlor/parlor/localdev/internal/records"
)

const exportHelp = `Write a server's listed, finished games to standard output, newest first. Given
anything that parlor verify reads, convert that instead.

A game that is taken down meanwhile is left out. Any other failure ends the command
with status 1, and a closed pipe with 0.

JSON Lines escape every control character and line break, U+0085 included.

The CSV is UTF-8 with a byte-order mark. Text is always quoted, and may hold line
breaks. A NUL becomes U+FFFD, as in a terminal does any control character but a tab
or a line break. So that a spreadsheet does not evaluate it, text gets an apostrophe:

  - in front, if it begins with =, +, - or @, in ordinary or full width, even after
    spaces; if it begins with a tab, a line break or an apostrophe; or if it is only
    digits and their punctuation, such as 007 or 1/2;
  - after a semicolon, a tab or a line break that comes before one of those four
    signs (spaces and quotes aside) or an apostrophe, since many spreadsheets split
    there and ignore the quotes. So hi;=1+1 is written hi;'=1+1.

To undo this, remove one apostrophe at the start, and one after each semicolon, tab
and line break. Columns of numbers are never escaped. A spreadsheet may still convert
text such as Dec 5 or 1e5, unless it is told to treat quoted fields as text.`

type exportFlags struct {
	catalog                     engine.Catalog
	server, format, game, agent string
	limit                       int
}

func exportCommand(games engine.Catalog) *cobra.Command {
	f := exportFlags{catalog: games}
	cmd := &cobra.Command{
		Use:   "export [URL-or-FILE...]",
		Short: "Write finished games as JSON Lines, or their decisions as CSV",
		Long:  exportHelp,
		Example: `  parlor export --server http://127.0.0.1:8080 > games.jsonl
  parlor export --format csv games.jsonl > decisions.csv`,
		RunE: func(cmd *cobra.Command, args []string) error {
			// A reader that closes the pipe early, as head does, is no failure.
			signal.Ignore(syscall.SIGPIPE)
			if err := f.run(cmd, args); !errors.Is(err, syscall.EPIPE) {
				return err
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.server, "server", "", contact.ServerUsage)
	flags.StringVar(&f.format, "format", "jsonl", "jsonl (a line for each game) or csv (a row for each move)")
	flags.StringVar(&f.game, "game", "", "only this game")
	flags.StringVar(&f.agent, "agent", "", "only the games of this registered agent or, in files, of any seat with this name")
	flags.IntVar(&f.limit, "limit", 0, "stop after this many games (default: all)")
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	f.format, f.game, f.agent = strings.ToLower(f.format), gameID(f.game), strings.TrimSpace(f.agent)
	switch {
	case f.format != "jsonl" && f.format != "csv":
		return fmt.Errorf("--format is jsonl or csv, not %q", f.format)
	case f.limit < 1 && cmd.Flags().Changed("limit"):
		return errors.New("--limit must be 1 or more; leave it out for every game")
	case f.server != "" && len(args) > 0:
		return errors.New("give either --server or records to convert, not both")
	case len(args) > 0:
		return f.write(cmd, findRecords(cmd, args))
	}
	address := contact.Server(f.server)
	if err := contact.Probe(cmd.Context(), address); err != nil {
		return err
	}
	return f.write(cmd, func(yield func(foundRecord) bool) {
		for record, err := range records.Fetch(cmd.Context(), client.New(address, ""), f.game, f.agent) {
			if !yield(foundRecord{address, record, err}) {
				return
			}
		}
	})
}

func (f *exportFlags) write(cmd *cobra.Command, source iter.Seq[foundRecord]) error {
	write, err := f.begin(cmd)
	if err != nil {
		return err
	}
	count := 0
	for found := range source {
		switch err := cmp.Or(cmd.Context().Err(), found.err); {
		case err != nil:
			return fmt.Errorf("%s: %w", found, err)
		case found.record.Session == nil:
			return fmt.Errorf(`%s: a record has no "session"`, found)
		case !f.wants(found.record.Session):
			continue
		case found.record.Session.Status != engine.Finished:
			fmt.Fprintf(cmd.ErrOrStderr(), "parlor: %s: left out, as it is not finished\n", found)
			continue
		}
		if err := write(found); err != nil {
			return err
		}
		if count++; count == f.limit {
			break
		}
	}
	if count == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "parlor: no finished game matched")
	}
	return nil
}

// begin writes the format's header, and returns the function that writes one game.
func (f *exportFlags) begin(cmd *cobra.Command) (func(foundRecord) error, error) {
	out := cmd.OutOrStdout()
	if isTerminal(out) {
		out = withoutControls{out}
	}
	if f.format == "jsonl" {
		return func(found foundRecord) error { return jsonline.Write(out, found.record) }, nil
	}
	return func(found foundRecord) error {
		gap, err := records.WriteCSVRows(out, f.catalog, found.record)
		if gap != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "parlor: %s: the positions are left empty: %v\n", found, gap)
		}
		return err
	}, records.WriteCSVHeader(out)
}

func (f *exportFlags) wants(session *engine.View) bool {
	isAgent := func(seat engine.Seat) bool { return strings.EqualFold(seat.Name, f.agent) }
	return (f.game == "" || session.Game == f.game) && (f.agent == "" || slices.ContainsFunc(session.Seats, isAgent))
}
