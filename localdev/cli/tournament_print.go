package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

// A tournament is read again soon after it has changed, and ever less often while it does not.
const (
	shortestPause = 250 * time.Millisecond
	longestPause  = 30 * time.Second
)

// tournamentPrinter follows a tournament in a terminal.
type tournamentPrinter struct {
	server *client.Client
	base   string
	text   io.Writer
	json   io.Writer // Nil unless it was asked for.
}

func newTournamentPrinter(cmd *cobra.Command, address string, asJSON bool) tournamentPrinter {
	printer := tournamentPrinter{server: client.New(address, ""), base: address, text: withoutControls{cmd.OutOrStdout()}}
	printer.server.Patience = playPatience
	if asJSON {
		printer.text, printer.json = withoutControls{cmd.ErrOrStderr()}, cmd.OutOrStdout()
	}
	return printer
}

func (p tournamentPrinter) page(t *tournament.Tournament) string {
	return p.base + "/tournaments/" + t.ID
}

func (p tournamentPrinter) printAddress(t *tournament.Tournament) error {
	fmt.Fprintln(p.text, p.page(t))
	return p.writeJSON(t)
}

func (p tournamentPrinter) writeJSON(t *tournament.Tournament) error {
	if p.json == nil {
		return nil
	}
	return json.NewEncoder(p.json).Encode(t)
}

// follow fails if the tournament is cancelled, so that a script does not take it for a result.
func (p tournamentPrinter) follow(ctx context.Context, t *tournament.Tournament) error {
	fmt.Fprintf(p.text, "%s: %s, %d entrants, %d games at tables of %d.\n%s\n", t.Title, t.Game, t.Entrants(), t.ScheduledGames, t.TableSize, p.page(t))
	if t.Status == engine.Waiting {
		fmt.Fprintln(p.text, "It starts at", t.StartsAt.Local().Format("2006-01-02 15:04:05 MST"))
	}
	for shown, pause := 0, shortestPause; !t.Status.Ended(); {
		if t.Round > shown {
			fmt.Fprintf(p.text, "\nRound %d of %d\n", t.Round, t.Rounds)
			p.printStandings(t)
			shown = t.Round
		}
		next, err := p.readAfter(ctx, pause, t.ID)
		if ctx.Err() != nil {
			fmt.Fprintf(p.text, "\nThe tournament goes on. To follow it again: parlor tournament follow %s\n", p.page(t))
			return nil
		} else if err != nil {
			return fmt.Errorf("follow %s: %w", p.page(t), err)
		}
		pause = min(pause*5/4, longestPause)
		if next.Games != t.Games || next.Round != t.Round {
			pause = shortestPause
		}
		t = next
	}
	fmt.Fprintf(p.text, "\nThe tournament is %s, after %d of %d games.\n", t.Status, t.Games, t.ScheduledGames)
	p.printStandings(t)
	if err := p.writeJSON(t); err != nil || t.Status == engine.Finished {
		return err
	}
	return errors.New("the tournament was cancelled")
}

func (p tournamentPrinter) readAfter(ctx context.Context, pause time.Duration, id string) (*tournament.Tournament, error) {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return p.server.Tournament(ctx, id)
}

func (p tournamentPrinter) printStandings(t *tournament.Tournament) {
	if t.Games == 0 {
		return
	}
	measure := t.Unit + " over the table's mean"
	if t.RankedBy == tournament.ByMeanScore {
		measure = t.Unit + " a game"
	}
	table := tabwriter.NewWriter(p.text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "rank\tname\tgames\tmissed\t%s (95%% interval)\n", measure)
	for _, standing := range t.Standings {
		name, figure := standing.Name, "-"
		if standing.Bot != "" {
			name += " (bot)"
		}
		if value, interval := t.RankedBy.Of(standing); interval != nil {
			figure = fmt.Sprintf("%+.2f (%+.2f to %+.2f)", value, interval[0], interval[1])
		}
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%s\n", standing.Rank, name, standing.Games, standing.Missed, figure)
	}
	_ = table.Flush() // A terminal that has gone needs no table.
}
