package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"sync"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/players"
)

// playPatience is how long to retry a server in mid-game. It outlasts a restart.
const playPatience = 5 * time.Minute

// agent takes seats for a player, and reports on its games.
type agent struct {
	*agentFlags
	player *players.Player
	log    *slog.Logger

	mu         sync.Mutex
	parlor     *client.Client
	parlorKey  string
	out        io.Writer
	finished   int
	cannotPlay error // Set if the player gave no move of its own in its last game.
}

func (a *agent) newClient(key string, patience time.Duration) *client.Client {
	parlor := client.New(a.server, key)
	parlor.Patience = patience
	return parlor
}

// withKey returns one client for as long as the key stands, so that all the agent's games share a socket.
func (a *agent) withKey() *client.Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.parlor == nil || a.parlorKey != a.key {
		a.parlor, a.parlorKey = a.newClient(a.key, playPatience), a.key
		contact.WaitOutLimits(a.parlor, a.log)
	}
	return a.parlor
}

func (a *agent) checkGame(ctx context.Context, id string) error {
	game, err := a.newClient("", contact.FirstPatience).Game(ctx, id)
	if err != nil {
		return fmt.Errorf("ask %s for the game: %w", a.server, err)
	}
	return a.player.Check(game)
}

func (a *agent) playSession(ctx context.Context) error {
	view, err := a.newClient("", contact.FirstPatience).Table(a.session, a.token).View(ctx)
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
		if a.key, err = loadKey(a.keyFile, a.server, a.name); err != nil {
			return err
		}
	}
	guest := a.name
	if a.key != "" {
		guest = ""
	}
	seating, err := a.withKey().Join(ctx, a.session, guest)
	if err == nil && len(seating.Tokens) > 0 {
		a.token = seating.Tokens[0].Token
	}
	return err
}

func (a *agent) playTable(ctx context.Context, id string) error {
	page := a.server + "/sessions/" + url.PathEscape(id)
	a.mu.Lock()
	fmt.Fprintln(a.out, "Playing at", page)
	a.mu.Unlock()
	result, err := a.player.Play(ctx, a.withKey(), id, a.token)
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
	return a.checkPlayerMoved(result)
}

// checkPlayerMoved looks for a game in which every move was a fallback. It fails at once for
// a program that only crashes, and otherwise sets cannotPlay. The caller holds a.mu.
func (a *agent) checkPlayerMoved(result players.Result) error {
	a.cannotPlay = nil
	if result.Fallbacks == 0 || result.Fallbacks < result.Moves {
		return nil
	}
	if result.FallbacksAfter.Crash > 0 && !a.player.HasAnswered() {
		return errors.New("the program has never given a move. " + result.Trouble)
	}
	if result.ModelCalls == 0 || !a.player.HasAnswered() {
		a.cannotPlay = errors.New("the player gave no move of its own in a whole game, so it takes no more seats. " + result.Trouble)
	}
	return nil
}
