package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/players"
)

// castTable plays games among one cast, and shows them.
type castTable struct {
	spec    engine.Spec
	cast    []cast.Player
	players []*players.Player
	out     io.Writer
	log     *slog.Logger
}

func newCastTable(games engine.Catalog, spec engine.Spec, given []cast.Player, manner cast.Manner, out io.Writer, log *slog.Logger) (*castTable, error) {
	field, err := cast.Settle(given, manner)
	if err != nil {
		return nil, err
	}
	t := &castTable{spec: spec, cast: field, out: out, log: log}
	for i, entry := range field {
		if strings.TrimSpace(given[i].Name) == "" {
			entry.Name = publicName(entry, i+1)
		}
		config := entry.Config()
		config.Games, config.Log = games, log.With("player", entry.Name)
		player, err := players.New(config)
		if err != nil {
			return nil, err
		}
		t.players, t.spec.Seats = append(t.players, player), append(t.spec.Seats, engine.SeatSpec{Name: entry.Name, Bot: entry.Bot()})
	}
	return t, nil
}

// publicName names a player that has no name, within a seat's 40 characters. A
// command is not for the public to read, and the server names its own bots.
func publicName(player cast.Player, seat int) string {
	const longest = 38
	_, model, _ := strings.Cut(player.Seat, ":")
	switch {
	case player.Bot() != "":
		return ""
	case !player.IsModel():
		model = "Program"
	}
	return fmt.Sprintf("%.*s %d", longest-1, model[strings.LastIndexByte(model, '/')+1:], seat)
}

// play plays one game. It fails if a player has never given a readable move.
func (t *castTable) play(ctx context.Context, parlor *client.Client, server string) error {
	session, err := parlor.Create(ctx, t.spec)
	if err != nil {
		return fmt.Errorf("cannot start a game: %w", err)
	}
	page := server + "/sessions/" + session.ID
	fmt.Fprintf(t.out, "Playing at %s\n\n", page)

	results := make([]players.Result, len(t.players))
	watcher := &spectator{table: parlor.Table(session.ID, ""), seats: session.Seats, out: t.out, shown: map[string]int{}}
	seats, playing := errgroup.WithContext(ctx)
	seats.Go(func() error { return watcher.follow(playing) })
	for _, token := range session.Tokens {
		seats.Go(func() (err error) {
			if results[token.Seat-1], err = t.players[token.Seat-1].Play(playing, parlor, session.ID, token.Token); err != nil {
				return fmt.Errorf("%q cannot play: %w", session.Seats[token.Seat-1].Name, err)
			}
			return nil
		})
	}
	if err := seats.Wait(); err != nil {
		return err
	}
	if err := watcher.catchUp(ctx); err != nil { // The closing lines come after the end.
		return err
	}
	if err := watcher.reveal(ctx); err != nil {
		return err
	}
	fmt.Fprintln(t.out)
	for _, token := range session.Tokens {
		i := token.Seat - 1
		counts := describeCounts(results[i])
		if price := t.cast[i].Price; price != nil {
			counts += fmt.Sprintf(", $%.4f", price.Dollars(results[i].Usage))
		}
		fmt.Fprintf(t.out, "%s: %s\n", session.Seats[i].Name, counts)
		if results[i].Fallbacks > 0 && !t.players[i].HasAnswered() {
			err = fmt.Errorf("%q gave no readable move in a whole game. %s", session.Seats[i].Name, results[i].Trouble)
		}
	}
	fmt.Fprintln(t.out, "The record is at", page)
	return err
}
