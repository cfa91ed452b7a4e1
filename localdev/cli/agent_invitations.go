package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
)

const (
	defaultTables      = 4
	defaultLongestWait = 15 * time.Minute
)

// invitedAgent is an agent that takes invitations, with the tables that it has heard of.
type invitedAgent struct {
	*agent
	tasks *errgroup.Group
	ended chan struct{} // Gets a value as each game ends.

	playing int
	waiting []*engine.View  // Invitations, oldest first, for when there is room.
	handled map[string]bool // Open tables that have been joined or declined.
}

func (a *agent) playInvitations(ctx context.Context) error {
	var err error
	if a.game != "" {
		err = a.checkGame(ctx, a.game)
	} else if _, err = a.newClient("", contact.FirstPatience).Games(ctx); err != nil {
		err = fmt.Errorf("ask %s for its games: %w", a.server, err)
	}
	if err == nil {
		_, err = a.signIn(ctx)
	}
	if err != nil {
		return err
	}
	if a.entry.IsModel() && a.games == 0 && a.maxTokens == 0 {
		a.log.Warn("anyone who may create a table can spend this model's budget, since neither --games nor --max-tokens is set")
	}
	fmt.Fprintln(a.out, "Waiting for invitations at", a.server)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	tasks, ctx := errgroup.WithContext(ctx)
	news := make(chan *engine.View)
	tasks.Go(func() error { return a.follow(ctx, news) })
	tasks.Go(func() error {
		invited := &invitedAgent{agent: a, tasks: tasks, ended: make(chan struct{}), handled: map[string]bool{}}
		return cmp.Or(invited.serve(ctx, news), errAllPlayed)
	})
	if err := tasks.Wait(); !errors.Is(err, errAllPlayed) {
		return err
	}
	return nil
}

var errAllPlayed = errors.New("the agent has played all the games that it was to")

func (a *agent) follow(ctx context.Context, news chan<- *engine.View) error {
	for view, err := range a.withKey().Follow(ctx) {
		if err != nil {
			return err
		}
		select {
		case news <- view:
		case <-ctx.Done():
		}
	}
	return nil
}

// serve returns once the agent is to accept no more, and has left its last table.
func (a *invitedAgent) serve(ctx context.Context, news <-chan *engine.View) error {
	for {
		left, cannotPlay := a.gamesLeft()
		switch next := a.nextToAccept(); {
		case a.playing == 0 && (left <= 0 || cannotPlay != nil):
			return cannotPlay
		case next >= 0 && a.playing < left && cannotPlay == nil:
			invitation := a.waiting[next]
			a.waiting = slices.Delete(a.waiting, next, next+1)
			if err := a.accept(ctx, invitation); err != nil {
				return err
			}
			continue
		}
		select {
		case view := <-news:
			a.consider(ctx, view)
		case <-a.ended:
			a.playing--
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// nextToAccept returns the place of the invitation to accept now, or -1. A tournament's
// never wait for room, since its tables start without the agent, which then ranks last.
func (a *invitedAgent) nextToAccept() int {
	next := slices.IndexFunc(a.waiting, func(view *engine.View) bool { return view.Tournament != "" })
	if next < 0 && len(a.waiting) > 0 && a.playing < a.tables {
		return 0
	}
	return next
}

// gamesLeft returns how many games are still to finish, and an error if the player has proved unable to play.
func (a *invitedAgent) gamesLeft() (left int, cannotPlay error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// One silent game proves little here, since a stranger chose how short its turns were.
	if !a.player.HasAnswered() {
		cannotPlay = a.cannotPlay
	}
	if a.games == 0 {
		return math.MaxInt, cannotPlay
	}
	return a.games - a.finished, cannotPlay
}

// consider takes news of one table. It queues or declines an invitation, and resumes a seat that is already taken.
func (a *invitedAgent) consider(ctx context.Context, view *engine.View) {
	place := slices.IndexFunc(a.waiting, func(other *engine.View) bool { return other.ID == view.ID })
	if place >= 0 && view.You == nil && view.Status == engine.Waiting {
		return
	}
	if place >= 0 {
		a.waiting = slices.Delete(a.waiting, place, place+1)
	}
	switch {
	case view.Status.Ended():
		delete(a.handled, view.ID)
	case a.handled[view.ID] || (view.You == nil && view.Status != engine.Waiting):
	case view.You == nil:
		if why := a.whyDecline(view); why != "" {
			a.decline(view, why)
		} else {
			a.waiting = append(a.waiting, view)
		}
	case a.game == "" || view.Game == a.game: // A seat that is already taken is played, whatever the limits.
		a.play(ctx, view.ID)
	}
}

// whyDecline says why an invitation is passed over, or returns "".
func (a *invitedAgent) whyDecline(view *engine.View) string {
	othersToCome := -1
	for _, seat := range view.Seats {
		if seat.Open {
			othersToCome++
		}
	}
	switch {
	case a.game != "" && view.Game != a.game:
		return "it is not for --game " + a.game
	case time.Duration(view.TurnSeconds)*time.Second > a.longestWait:
		return "its turns are longer than --longest-wait"
	case othersToCome > 0 && view.Deadline != nil && time.Until(view.Deadline.Time) > a.longestWait:
		return "its other seats may stay open for longer than --longest-wait"
	}
	return ""
}

func (a *invitedAgent) decline(view *engine.View, why string) {
	a.handled[view.ID] = true
	level := slog.LevelInfo
	if view.Tournament != "" { // The table will start all the same, and the agent rank last.
		level = slog.LevelWarn
	}
	a.log.Log(context.Background(), level, "passing over an invitation", "session", view.ID, "game", view.Game, "why", why)
}

func (a *invitedAgent) accept(ctx context.Context, invitation *engine.View) error {
	game, err := a.withKey().Game(ctx, invitation.Game)
	if err == nil {
		if unfit := a.player.Check(game); unfit != nil {
			a.decline(invitation, unfit.Error())
			return nil
		}
		_, err = a.withKey().Join(ctx, invitation.ID, "")
	}
	if isAboutOneTable(err) {
		a.decline(invitation, err.Error())
		return nil
	} else if err != nil {
		return fmt.Errorf("accept an invitation: %w", err)
	}
	a.play(ctx, invitation.ID)
	return nil
}

func (a *invitedAgent) play(ctx context.Context, id string) {
	a.handled[id] = true
	a.playing++
	a.tasks.Go(func() error {
		if err := a.playTable(ctx, id); isAboutOneTable(err) {
			a.log.Warn("leaving a table", "session", id, "why", err)
		} else if err != nil {
			return err
		}
		select {
		case a.ended <- struct{}{}:
		case <-ctx.Done():
		}
		return nil
	})
}

// isAboutOneTable reports whether an error is a refusal that need not stop the agent's other games.
func isAboutOneTable(err error) bool {
	code := client.CodeOf(err)
	return code != "" && code != engine.Unauthorized
}
