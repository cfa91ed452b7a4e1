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
	usualTables      = 4
	usualLongestWait = 15 * time.Minute
)

// diary holds the tables that an agent has heard of, while it takes invitations.
type diary struct {
	*agent
	tasks *errgroup.Group
	ended chan struct{} // Gets a value as each game is left.

	playing int
	waiting []*engine.View  // Invitations, oldest first, for when there is room.
	handled map[string]bool // Tables that are still open.
}

func (a *agent) playInvitations(ctx context.Context) error {
	var err error
	if a.game != "" {
		err = a.checkGame(ctx, a.game)
	} else if _, err = a.connect("", contact.FirstPatience).Games(ctx); err != nil {
		err = fmt.Errorf("ask %s for its games: %w", a.server, err)
	}
	if err == nil {
		_, err = a.signIn(ctx)
	}
	if err != nil {
		return err
	}
	if a.player.IsModel() && a.games == 0 && a.maxTokens == 0 {
		a.log.Warn("anyone who may create a table can spend this model's budget, since neither --games nor --max-tokens is set")
	}
	fmt.Fprintln(a.out, "Waiting for invitations at", a.server)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	tasks, ctx := errgroup.WithContext(ctx)
	news := make(chan *engine.View)
	tasks.Go(func() error { return a.follow(ctx, news) })
	tasks.Go(func() error {
		book := &diary{agent: a, tasks: tasks, ended: make(chan struct{}), handled: map[string]bool{}}
		return cmp.Or(book.serve(ctx, news), errEnough)
	})
	if err := tasks.Wait(); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

var errEnough = errors.New("the agent has played all the games that it was to")

func (a *agent) follow(ctx context.Context, news chan<- *engine.View) error {
	for view, err := range a.keyed().Follow(ctx) {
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
func (d *diary) serve(ctx context.Context, news <-chan *engine.View) error {
	for {
		left, mute := d.gamesLeft()
		switch next := d.nextWithRoom(); {
		case d.playing == 0 && (left <= 0 || mute != nil):
			return mute
		case next >= 0 && d.playing < left && mute == nil:
			invitation := d.waiting[next]
			d.waiting = slices.Delete(d.waiting, next, next+1)
			if err := d.accept(ctx, invitation); err != nil {
				return err
			}
			continue
		}
		select {
		case view := <-news:
			d.consider(ctx, view)
		case <-d.ended:
			d.playing--
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// nextWithRoom returns the place of the invitation to accept now, or -1. A tournament's
// never wait for room, since its tables start without the agent, which then ranks last.
func (d *diary) nextWithRoom() int {
	next := slices.IndexFunc(d.waiting, func(view *engine.View) bool { return view.Tournament != "" })
	if next < 0 && len(d.waiting) > 0 && d.playing < d.tables {
		return 0
	}
	return next
}

// gamesLeft counts those under way too. It also says if the player has proved unable to play.
func (d *diary) gamesLeft() (left int, mute error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	// One silent game proves little here, since a stranger chose how short its turns were.
	if !d.plays.HasAnswered() {
		mute = d.mute
	}
	if d.games == 0 {
		return math.MaxInt, mute
	}
	return d.games - d.finished, mute
}

func (d *diary) consider(ctx context.Context, view *engine.View) {
	place := slices.IndexFunc(d.waiting, func(other *engine.View) bool { return other.ID == view.ID })
	if place >= 0 && view.You == nil && view.Status == engine.Waiting {
		return
	} else if place >= 0 {
		d.waiting = slices.Delete(d.waiting, place, place+1)
	}
	switch {
	case view.Status.Ended():
		delete(d.handled, view.ID)
	case d.handled[view.ID] || (view.You == nil && view.Status != engine.Waiting):
	case view.You == nil:
		if why := d.objection(view); why != "" {
			d.decline(view, why)
		} else {
			d.waiting = append(d.waiting, view)
		}
	case d.game == "" || view.Game == d.game: // A seat that is already taken is played, whatever the limits.
		d.play(ctx, view.ID)
	}
}

// objection says why an invitation is passed over, or returns "".
func (d *diary) objection(view *engine.View) string {
	othersToCome := -1
	for _, seat := range view.Seats {
		if seat.Open {
			othersToCome++
		}
	}
	switch {
	case d.game != "" && view.Game != d.game:
		return "it is not for --game " + d.game
	case time.Duration(view.TurnSeconds)*time.Second > d.longestWait:
		return "its turns are longer than --longest-wait"
	case othersToCome > 0 && view.Deadline != nil && time.Until(view.Deadline.Time) > d.longestWait:
		return "its other seats may stay open for longer than --longest-wait"
	}
	return ""
}

func (d *diary) decline(view *engine.View, why string) {
	d.handled[view.ID] = true
	level := slog.LevelInfo
	if view.Tournament != "" { // The table will start all the same, and the agent rank last.
		level = slog.LevelWarn
	}
	d.log.Log(context.Background(), level, "passing over an invitation", "session", view.ID, "game", view.Game, "why", why)
}

func (d *diary) accept(ctx context.Context, invitation *engine.View) error {
	game, err := d.keyed().Game(ctx, invitation.Game)
	if err == nil {
		if unfit := d.plays.Check(game); unfit != nil {
			d.decline(invitation, unfit.Error())
			return nil
		}
		_, err = d.keyed().Join(ctx, invitation.ID, "")
	}
	if isAboutOneTable(err) {
		d.decline(invitation, err.Error())
		return nil
	} else if err != nil {
		return fmt.Errorf("accept an invitation: %w", err)
	}
	d.play(ctx, invitation.ID)
	return nil
}

func (d *diary) play(ctx context.Context, id string) {
	d.handled[id] = true
	d.playing++
	d.tasks.Go(func() error {
		if err := d.playTable(ctx, id); isAboutOneTable(err) {
			d.log.Warn("leaving a table", "session", id, "why", err)
		} else if err != nil {
			return err
		}
		select {
		case d.ended <- struct{}{}:
		case <-ctx.Done():
		}
		return nil
	})
}

// isAboutOneTable tells a refusal that need not stop the agent's other games.
func isAboutOneTable(err error) bool {
	code := client.CodeOf(err)
	return code != "" && code != engine.Unauthorized
}
