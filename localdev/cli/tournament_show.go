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
	soonestLook = 250 * time.Millisecond
	latestLook  = 30 * time.Second
)

// tournamentShow follows a tournament in a terminal.
type tournamentShow struct {
	server *client.Client
	base   string
	words  io.Writer
	json   io.Writer // Nil unless it was asked for.
}

func newTournamentShow(cmd *cobra.Command, address string, asJSON bool) tournamentShow {
	show := tournamentShow{server: client.New(address, ""), base: address, words: withoutControls{cmd.OutOrStdout()}}
	if show.server.Patience = playPatience; asJSON {
		show.words, show.json = withoutControls{cmd.ErrOrStderr()}, cmd.OutOrStdout()
	}
	return show
}

func (s tournamentShow) page(t *tournament.Tournament) string { return s.base + "/tournaments/" + t.ID }

func (s tournamentShow) address(t *tournament.Tournament) error {
	fmt.Fprintln(s.words, s.page(t))
	return s.writeJSON(t)
}

func (s tournamentShow) writeJSON(t *tournament.Tournament) error {
	if s.json == nil {
		return nil
	}
	return json.NewEncoder(s.json).Encode(t)
}

// follow fails if the tournament is cancelled, so that a script does not take it for a result.
func (s tournamentShow) follow(ctx context.Context, t *tournament.Tournament) error {
	fmt.Fprintf(s.words, "%s: %s, %d entrants, %d games at tables of %d.\n%s\n", t.Title, t.Game, t.Entrants(), t.ScheduledGames, t.TableSize, s.page(t))
	if t.Status == engine.Waiting {
		fmt.Fprintln(s.words, "It starts at", t.StartsAt.Local().Format("2006-01-02 15:04:05 MST"))
	}
	for shown, pause := 0, soonestLook; !t.Status.Ended(); {
		if t.Round > shown {
			fmt.Fprintf(s.words, "\nRound %d of %d\n", t.Round, t.Rounds)
			s.standings(t)
			shown = t.Round
		}
		next, err := s.lookAfter(ctx, pause, t.ID)
		if ctx.Err() != nil {
			fmt.Fprintf(s.words, "\nThe tournament goes on. To follow it again: parlor tournament follow %s\n", s.page(t))
			return nil
		} else if err != nil {
			return fmt.Errorf("follow %s: %w", s.page(t), err)
		}
		if pause = min(pause*5/4, latestLook); next.Games != t.Games || next.Round != t.Round {
			pause = soonestLook
		}
		t = next
	}
	fmt.Fprintf(s.words, "\nThe tournament is %s, after %d of %d games.\n", t.Status, t.Games, t.ScheduledGames)
	s.standings(t)
	if err := s.writeJSON(t); err != nil || t.Status == engine.Finished {
		return err
	}
	return errors.New("the tournament was cancelled")
}

func (s tournamentShow) lookAfter(ctx context.Context, pause time.Duration, id string) (*tournament.Tournament, error) {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return s.server.Tournament(ctx, id)
}

func (s tournamentShow) standings(t *tournament.Tournament) {
	if t.Games == 0 {
		return
	}
	measure := t.Unit + " over the table's mean"
	if t.RankedBy == tournament.ByMeanScore {
		measure = t.Unit + " a game"
	}
	table := tabwriter.NewWriter(s.words, 0, 0, 2, ' ', 0)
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
