package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

func verifyCommand(games engine.Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "verify URL-or-FILE...",
		Short: "Replay finished games from their seeds, and check their records",
		Long: `Replay finished games from their seeds and steps, and check the commitment,
every move, every roll shown and the result.

Give a record page's URL, a session's API URL, a file as export writes it, a
folder of such files, or - for standard input. The exit status is 1 if any
record differs, or cannot be checked.`,
		Example: `  parlor verify http://127.0.0.1:8080/sessions/ID
  parlor export --server http://127.0.0.1:8080 | parlor verify -`,
		RunE: func(cmd *cobra.Command, args []string) error { return verify(cmd, games, args) },
	}
}

func verify(cmd *cobra.Command, games engine.Catalog, args []string) error {
	if len(args) == 0 {
		return errors.New("say what to verify: a record's URL, a file, a folder, or - for standard input")
	}
	out := cmd.OutOrStdout()
	var passed, differing, unchecked int
	for found := range findRecords(cmd, args) {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		err := found.err
		if err != nil {
			err = fmt.Errorf("cannot be checked: %w", err)
		} else if err = records.Verify(games, found.record); err == nil {
			passed++
			fmt.Fprintf(out, "ok    %s: %s\n", found, describeVerified(found.record))
			continue
		}
		if errors.Is(err, records.ErrDiffers) {
			differing++
		} else {
			unchecked++
		}
		fmt.Fprintf(out, "FAIL  %s: %v\n", found, err)
	}
	if differing+unchecked > 0 {
		return fmt.Errorf("%d verified, %d differing, %d not checked", passed, differing, unchecked)
	}
	_, err := fmt.Fprintf(out, "%d verified\n", passed)
	return err
}

func describeVerified(record *client.Record) string {
	session := record.Session
	text := fmt.Sprintf("%s, %d moves, commitment %s", session.Game, session.Moves, session.Commitment)
	if session.Seeded {
		text += " (seeded: its creator chose the seed or rolls, and may have known them)"
	}
	return text
}

// foundRecord is a record, or else why none could be read, and where it was sought.
type foundRecord struct {
	source string
	record *client.Record
	err    error
}

func (f foundRecord) String() string {
	if f.record == nil || f.record.Session == nil {
		return f.source
	}
	return f.source + ", session " + engine.Quote(f.record.Session.ID)
}
