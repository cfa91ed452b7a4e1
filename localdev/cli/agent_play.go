package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/players"
)

// playPatience outlasts a server's restart.
const playPatience = 5 * time.Minute

// agent takes seats for a player, and reports on its games.
type agent struct {
	*agentFlags
	plays *players.Player
	log   *slog.Logger

	mu        sync.Mutex
	parlor    *client.Client
	parlorKey string
	out       io.Writer
	finished  int
	mute      error // Set if the player gave no move of its own in its last game.
}

func (a *agent) connect(key string, patience time.Duration) *client.Client {
	parlor := client.New(a.server, key)
	parlor.Patience = patience
	return parlor
}

// keyed returns one client for as long as the key stands, so that all the agent's games share a socket.
func (a *agent) keyed() *client.Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.parlor == nil || a.parlorKey != a.key {
		a.parlor, a.parlorKey = a.connect(a.key, playPatience), a.key
		contact.WaitOutLimits(a.parlor, a.log)
	}
	return a.parlor
}

func (a *agent) checkGame(ctx context.Context, id string) error {
	game, err := a.connect("", contact.FirstPatience).Game(ctx, id)
	if err != nil {
		return fmt.Errorf("ask %s for the game: %w", a.server, err)
	}
	return a.plays.Check(game)
}

func (a *agent) playSession(ctx context.Context) error {
	view, err := a.connect("", contact.FirstPatience).Table(a.session, a.token).View(ctx)
	if err != nil {
		return fmt.Errorf("ask %s for the table: %w", a.server, err)
	}
	if err := a.checkGame(ctx, view.Game); err != nil {
		return err
	}
	if a.token == "" {
		if err := a.join(ctx); err != nil {
			return fmt.Errorf("join the table: %w", err)
		}
	}
	return a.playTable(ctx, a.session)
}

// join sits as an agent if there is a key for it, and otherwise as a guest.
func (a *agent) join(ctx context.Context) (err error) {
	if a.key == "" {
		if a.key, err = keptKey(a.keyFile, a.server, a.name); err != nil {
			return err
		}
	}
	guest := a.name
	if a.key != "" {
		guest = ""
	}
	seating, err := a.keyed().Join(ctx, a.session, guest)
	if err == nil && len(seating.Tokens) > 0 {
		a.token = seating.Tokens[0].Token
	}
	return err
}

func (a *agent) playQueue(ctx context.Context) error {
	if err := a.checkGame(ctx, a.game); err != nil {
		return err
	}
	open, err := a.signIn(ctx)
	if err != nil {
		return err
	}
	tables, resuming := errgroup.WithContext(ctx)
	for _, table := range open {
		tables.Go(func() error { return a.playIfThere(resuming, table.ID) })
	}
	err = tables.Wait()
	queue := a.keyed().Queue
	if a.opponents == "house" {
		queue = a.keyed().QueueForHouse
	}
	for err == nil && (a.games == 0 || a.finished < a.games) {
		if a.mute != nil {
			return a.mute
		}
		var view *engine.View
		if view, err = queue(ctx, a.game); err == nil {
			err = a.playIfThere(ctx, view.ID)
		}
	}
	return err
}

// signIn settles the agent's key, and returns its open tables. It registers the
// name if no key is kept for it, or if the server has forgotten the one that is.
func (a *agent) signIn(ctx context.Context) (open []engine.Summary, err error) {
	given := a.key != ""
	if !given {
		if a.key, err = keptKey(a.keyFile, a.server, a.name); err != nil {
			return nil, err
		}
	}
	if a.key != "" {
		if open, err = a.keyed().MySessions(ctx); given || client.CodeOf(err) != engine.Unauthorized {
			return open, err
		}
	}
	path, err := keepKey(ctx, a.keyFile, a.server, a.name, func() (key string, err error) {
		// An interruption must not leave the name taken and its key lost.
		a.key, err = a.connect("", time.Minute).Register(context.WithoutCancel(ctx), a.name)
		return a.key, err
	})
	if err != nil {
		return nil, fmt.Errorf("register %q: %w", a.name, err)
	}
	fmt.Fprintf(a.out, "Registered %q. Its key is in %s\n", a.name, path)
	return nil, nil
}

// playIfThere carries on past a table that the operator has taken down.
func (a *agent) playIfThere(ctx context.Context, id string) error {
	err := a.playTable(ctx, id)
	if client.CodeOf(err) == engine.NotFound {
		a.log.Warn("the table is gone", "session", id)
		return nil
	}
	return err
}

func (a *agent) playTable(ctx context.Context, id string) error {
	page := a.server + "/sessions/" + url.PathEscape(id)
	a.mu.Lock()
	fmt.Fprintln(a.out, "Playing at", page)
	a.mu.Unlock()
	result, err := a.plays.Play(ctx, a.keyed(), id, a.token)
	if err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if result.View.Status != engine.Finished {
		fmt.Fprintln(a.out, "Cancelled, as it did not fill:", page)
		return nil
	}
	a.finished++
	fmt.Fprintf(a.out, "Finished %s\n%s", page, describeResult(result))
	if a.mute = nil; result.Fallbacks == 0 || result.Fallbacks < result.Moves {
		return nil
	}
	if result.FallbacksAfter.Crash > 0 && !a.plays.HasAnswered() {
		return errors.New("the program has never given a move. " + result.Trouble)
	}
	if result.ModelCalls == 0 || !a.plays.HasAnswered() {
		a.mute = errors.New("the player gave no move of its own in a whole game, so it takes no more seats. " + result.Trouble)
	}
	return nil
}

func describeResult(result players.Result) string {
	var text strings.Builder
	for _, seat := range result.View.Seats {
		fmt.Fprintf(&text, "  rank %d, score %d: %q", *seat.Rank, *seat.Score, seat.Name)
		if seat.Seat == *result.View.You {
			text.WriteString(" (you)")
		}
		text.WriteString("\n")
	}
	return text.String() + "  " + describeCounts(result) + "\n"
}
