package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

const verifyHelp = `Replay finished games from their seeds and steps, and print a line for each, with
its commitment or its first difference. Positions in a list count from 0.

` + recordSourcesHelp + `

The exit status is 0 only if every record passes. One cannot be checked if it is
unreadable or unfinished, if its seed is withheld, or if this release lacks its
game or its version of the rules. An empty file or folder fails too.

These must agree:

  commitment     the session's, and the created step's, is the seed's SHA-256
  steps          they count from 1 to the session's seq, and times never go back
  moves          the seat was to act, and the move was legal. A timeout is the
                 default move, and away and back come where they should
  announcements  all that was shown or told to a seat is the game's own, with no
                 step missing or added
  chat           it is from a seat that could talk, of a kind that the table allowed,
                 and heard by those whom the game let hear
  result         the final state, moves, turn, scores, ranks and teams. The seats in
                 the last step's left are those whose away step has ranks_last

Records outlive releases: a house bot's move need only be legal, and text is not
compared. An unknown field is ignored, and a missing one is a difference. A release
from before tournaments may fail a record in which a seat ranks last for going away.

No replay can detect a change to:

  - chat, notes, removed, fallback, join steps left out, or times that stay in order;
  - names, who was a bot or registered, the id, or settings that did not touch the
    play, such as rated or turn_seconds;
  - seeded, unless rolls were fixed, so trust it only in a record from the server;
  - a move, for another legal one that leaves all that follows the same, such as
    the size of a bet that nobody called;
  - timeout on a default move, unless that changes when the seat became away;
  - a rated game's ranks_last and left, all taken out and the ranks made to match,
    since older rated records have none.`

func verifyCommand(games engine.Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "verify URL-or-FILE...",
		Short: "Replay finished games from their seeds, and check their records",
		Long:  verifyHelp,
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
