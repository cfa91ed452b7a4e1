//go:build linux

package faults

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/tournament"
)

// career is one agent's way through each kind of write that is not a move, and
// what the server has acknowledged of it.
type career struct {
	server   *service
	inbox    *inbox
	retryFor time.Duration

	name, key, oldKey     string
	secret                string // Of its webhook.
	joined, invitation    string // Sessions, as are the next two.
	takenDown, rated      string
	tournament            string
	keptLine, removedLine int
}

func newCareer(server *service, inbox *inbox, number int) *career {
	return &career{server: server, inbox: inbox, retryFor: patience, name: fmt.Sprint("career-", number)}
}

func (c *career) agent() *client.Client    { return c.server.clientAs(c.key, c.retryFor) }
func (c *career) operator() *client.Client { return c.server.clientAs(operatorKey, c.retryFor) }

// careerWrites are in order. Each changes the career only if it succeeds, so it can be tried again.
var careerWrites = []func(*career, context.Context) error{
	func(c *career, ctx context.Context) (err error) {
		c.key, err = c.server.client(c.retryFor).Register(ctx, c.name)
		return err
	},
	(*career).setWebhook,
	func(c *career, ctx context.Context) error {
		key, err := c.agent().ReplaceKey(ctx, c.name)
		if err == nil {
			c.key, c.oldKey = key, c.key
		}
		return err
	},
	func(c *career, ctx context.Context) error { return c.agent().DeleteWebhook(ctx, c.name) },
	func(c *career, ctx context.Context) error { return c.invite(ctx, &c.joined) },
	func(c *career, ctx context.Context) error {
		_, err := c.agent().Join(ctx, c.joined, "")
		return err
	},
	func(c *career, ctx context.Context) error { return c.say(ctx, &c.removedLine) },
	func(c *career, ctx context.Context) error { return c.say(ctx, &c.keptLine) },
	func(c *career, ctx context.Context) error {
		return c.operator().RemoveMessage(ctx, c.joined, c.removedLine)
	},
	func(c *career, ctx context.Context) error { return c.invite(ctx, &c.takenDown) },
	func(c *career, ctx context.Context) error { return c.operator().TakeDown(ctx, c.takenDown) },
	func(c *career, ctx context.Context) error {
		view, err := c.agent().QueueForHouse(ctx, "lucky-hand")
		if err == nil {
			c.rated = view.ID
		}
		return err
	},
	func(c *career, ctx context.Context) error {
		_, err := c.agent().Table(c.rated, "").Play(ctx, func(context.Context, *engine.View) (engine.Move, error) {
			return engine.Move{Action: engine.Action{Name: "fold"}}, nil
		})
		return err
	},
	func(c *career, ctx context.Context) error {
		created, err := c.operator().CreateTournament(ctx, tournament.Plan{
			Title: c.name, Game: "liars-dice", Options: map[string]int{"dice": 1}, Agents: []string{c.name}, Bots: []string{"odds"},
			Rounds: 2, TurnSeconds: new(1), JoinSeconds: new(1), // The agent never comes, so the server must do it all.
		})
		if err == nil {
			c.tournament = created.ID
		}
		return err
	},
	(*career).setWebhook,
	func(c *career, ctx context.Context) error { return c.invite(ctx, &c.invitation) },
}

func (c *career) setWebhook(ctx context.Context) (err error) {
	c.secret, err = c.agent().SetWebhook(ctx, c.name, c.inbox.url)
	return err
}

func (c *career) invite(ctx context.Context, id *string) error {
	seats := []engine.SeatSpec{{Agent: c.name}, {Name: "Host"}}
	created, err := c.operator().Create(ctx, engine.Spec{Game: "holdem", Seats: seats, TurnSeconds: new(86400), JoinSeconds: new(86400)})
	if err == nil {
		*id = created.ID
	}
	return err
}

func (c *career) say(ctx context.Context, seq *int) error {
	step, err := c.agent().Table(c.joined, "").Say(ctx, engine.Message{Text: "Hello."})
	if err == nil {
		*seq = step.Seq
	}
	return err
}

// wantKept checks all that whole careers were told, and waits for what must follow by itself.
func wantKept(t *testing.T, careers ...*career) {
	t.Helper()
	for _, c := range careers {
		c.wantKeyAndTables(t)
		c.wantModeration(t)
		c.wantWebhook(t)
		c.wantTournament(t)
	}
	wantEachRatedOnce(t, careers)
}

func (c *career) wantKeyAndTables(t *testing.T) {
	if _, err := c.server.clientAs(c.oldKey, patience).MyTables(t.Context()); client.CodeOf(err) != engine.Unauthorized {
		t.Fatalf("the old key of %s gets %v", c.name, err)
	}
	tables, err := c.agent().MyTables(t.Context())
	check(t, err)
	states := map[string]string{} // A create whose reply was lost leaves one invitation more.
	for _, table := range tables {
		states[table.ID] = fmt.Sprint(table.Status, " ", table.Invited)
	}
	if states[c.joined] != "active false" || states[c.invitation] != "waiting true" || states[c.takenDown]+states[c.rated] != "" {
		t.Fatalf("%+v has the tables %v", c, states)
	}
}

func (c *career) wantModeration(t *testing.T) {
	if _, err := c.operator().Table(c.takenDown, "").View(t.Context()); client.CodeOf(err) != engine.NotFound {
		t.Fatalf("%s was taken down, and gives %v", c.takenDown, err)
	}
	steps, err := c.operator().Table(c.joined, "").Steps(t.Context())
	check(t, err)
	if len(steps) != c.keptLine || c.keptLine != c.removedLine+1 {
		t.Fatalf("the lines were steps %d and %d of %+v", c.removedLine, c.keptLine, steps)
	}
	if removed, kept := steps[c.removedLine-1], steps[c.keptLine-1]; !removed.Removed || removed.Text != "" || kept.Removed || kept.Text == "" {
		t.Fatalf("the removed line is %+v, and the other %+v", removed, kept)
	}
}

func (c *career) wantWebhook(t *testing.T) {
	status, err := c.agent().Webhook(t.Context(), c.name)
	if check(t, err); status.Paused {
		t.Fatalf("the webhook of %s is %+v", c.name, status)
	}
	eventually(t, c.name+" is told of its invitation, under its newest secret", func() bool { return c.inbox.has(c.invitation, c.secret) })
}

func (c *career) wantTournament(t *testing.T) {
	var now *tournament.Tournament
	eventually(t, "the tournament "+c.name+" ends", func() bool {
		var err error
		now, err = c.operator().Tournament(t.Context(), c.tournament)
		check(t, err)
		return now.Status == engine.Finished || notYet()
	})
	tables := 0
	for _, err := range c.operator().TournamentSessions(t.Context(), c.tournament) {
		check(t, err)
		tables++
	}
	if tables != now.ScheduledGames || now.Games != tables || now.Standings[0].Games != tables {
		t.Fatalf("it has %d tables, and ended as %+v", tables, now)
	}
}

// notYet spaces out the requests of a wait that can last until a dead server's lease ends.
func notYet() bool {
	time.Sleep(250 * time.Millisecond)
	return false
}

// wantEachRatedOnce needs every career that the server has seen.
func wantEachRatedOnce(t *testing.T, careers []*career) {
	server := careers[0].server
	for _, c := range careers {
		var profile arena.Profile
		eventually(t, c.name+" is rated", func() bool {
			return server.get("/api/agents/"+c.name, &profile) && len(profile.Ratings) > 0 || notYet()
		})
		if profile.Ratings[0].Games != 1 {
			t.Fatalf("after one game, %s has %+v", c.name, profile.Ratings)
		}
	}
	var board arena.Leaderboard
	if !server.get("/api/leaderboard?game=lucky-hand", &board) || board.Games != len(careers) {
		t.Fatalf("%d games were played, and the leaderboard counts %d", len(careers), board.Games)
	}
}

// careers keeps several under way, one after another.
type careers struct {
	t        *testing.T
	begun    atomic.Int64
	stopping atomic.Bool
	workers  errgroup.Group

	mu    sync.Mutex
	whole []*career
}

func startCareers(t *testing.T, atOnce int, server *service) *careers {
	all, inbox := &careers{t: t}, startInbox(t)
	t.Cleanup(func() { _ = all.workers.Wait() })
	for range atOnce {
		all.workers.Go(func() error {
			for isFirst := true; isFirst || !all.stopping.Load(); isFirst = false {
				c := newCareer(server, inbox, int(all.begun.Add(1)))
				if err := c.live(t.Context()); err != nil {
					return err
				}
				all.mu.Lock()
				all.whole = append(all.whole, c)
				all.mu.Unlock()
			}
			return nil
		})
	}
	return all
}

func (c *career) live(ctx context.Context) error {
	for i, write := range careerWrites {
		if err := write(c, ctx); err != nil {
			return fmt.Errorf("write %d of %s: %w", i, c.name, err)
		}
	}
	return nil
}

// stop lets those under way finish.
func (all *careers) stop() []*career {
	all.stopping.Store(true)
	check(all.t, all.workers.Wait())
	return all.whole
}
