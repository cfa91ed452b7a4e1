package arena

import (
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/internal/league"
	"github.com/parlor/parlor/engine/tournament"
)

// Tournaments is the part of an arena that runs tournaments. Each is one record,
// and one listing, by which it is found and woken.
type Tournaments struct {
	*backend
	gate     *gate
	lists    *listService
	sessions *sessionService
	agents   *agentService
}

// Tournaments returns the arena's tournaments.
func (a *Arena) Tournaments() Tournaments {
	return Tournaments{a.backend, a.gate, a.listService, a.sessionService, a.agentService}
}

func tournamentKey(id string) Key { return Key{Group: "tournament", Name: id} }

// firstRoundPatience bounds a creator's wait. The first wake-up opens any tables that are left.
const firstRoundPatience = 10 * time.Second

// Create announces a tournament, and opens its first round if that is due. The
// bearer must be the operator, if there is one. The same key and plan give the
// same tournament again.
func (t Tournaments) Create(ctx context.Context, bearer string, plan tournament.Plan, key string) (*tournament.Tournament, error) {
	if err := t.admit(ctx, bearer); err != nil {
		return nil, err
	}
	id := newID()
	if key != "" {
		asked, _ := json.Marshal(plan) // It is plain data.
		id = league.IDFrom(key + "/" + string(asked))
	}
	var created *league.League
	err := t.retry(ctx, func() error {
		stored, err := load[*league.League](ctx, t.backend, tournamentKey(id))
		if created = stored.value; err != nil || stored.exists() {
			return err
		}
		if created, err = t.newLeague(ctx, id, plan); err != nil {
			return err
		}
		if err := t.gate.chargeTournament(ctx, bearer, created.SpecWithMostBots(), created.Rounds*created.Entrants()); err != nil {
			return err
		}
		return stored.replace(ctx, t.backend, created)
	})
	if err == nil {
		err = t.announce(ctx, created)
	}
	if err != nil {
		return nil, err
	}

	openCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), firstRoundPatience)
	defer cancel()
	if started, err := t.advance(openCtx, id); err == nil {
		created = started
	}
	return t.show(ctx, created)
}

func (t Tournaments) admit(ctx context.Context, bearer string) error {
	if t.gate.access.operatorHash != "" {
		return t.gate.needOperator(bearer)
	}
	_, err := t.gate.admit(ctx, bearer)
	return err
}

func (t Tournaments) newLeague(ctx context.Context, id string, plan tournament.Plan) (*league.League, error) {
	game, err := t.games.Find(plan.Game)
	if err != nil {
		return nil, err
	}
	l, err := league.New(id, game, plan, t.now().Truncate(time.Millisecond))
	if err != nil {
		return nil, err
	}
	return l, t.useRegisteredNames(ctx, l.Agents)
}

// useRegisteredNames checks that each agent exists, and spells its name as it does.
func (t Tournaments) useRegisteredNames(ctx context.Context, names []string) error {
	var readers errgroup.Group
	readers.SetLimit(parallelReads)
	for i, name := range names {
		readers.Go(func() error {
			agent, err := t.agents.findAgent(ctx, name)
			if names[i] = agent.value.Name; hasCode(err, engine.NotFound) {
				return engine.Errorf(engine.Invalid, `"agents" names %s, and no agent has that name. A house bot goes in "bots".`, engine.Quote(name))
			}
			return err
		})
	}
	return readers.Wait()
}

// Get returns a tournament with its standings.
func (t Tournaments) Get(ctx context.Context, id string) (*tournament.Tournament, error) {
	stored, err := t.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return t.show(ctx, stored.value)
}

// Sessions is Arena.List for the tables that a tournament has opened.
func (t Tournaments) Sessions(ctx context.Context, id, cursor string, limit int) ([]engine.Summary, string, error) {
	stored, err := t.find(ctx, id)
	if err != nil {
		return nil, "", err
	}
	return t.lists.list(ctx, Filter{Games: []string{stored.value.Game}, Statuses: allStatuses, Agent: tournamentListKey(id)}, cursor, limit)
}

// Cancel stops a tournament, for the operator. Its waiting tables are cancelled,
// and its games under way are played out. One that has finished is NotActive.
func (t Tournaments) Cancel(ctx context.Context, id, bearer string) error {
	if err := t.gate.needOperator(bearer); err != nil {
		return err
	}
	l, err := t.change(ctx, id, func(l *league.League) bool { return l.Cancel(t.now()) })
	if err != nil {
		return err
	}
	if l.Status == engine.Finished {
		return engine.Errorf(engine.NotActive, "This tournament has finished, so it cannot be cancelled.")
	}
	_, err = t.advance(ctx, id)
	return err
}

func (t Tournaments) find(ctx context.Context, id string) (stored record[*league.League], err error) {
	if validID(id) {
		stored, err = load[*league.League](ctx, t.backend, tournamentKey(id))
	}
	if err == nil && stored.value == nil {
		err = engine.Errorf(engine.NotFound, "There is no tournament %s.", engine.Quote(id))
	}
	return stored, err
}

// change stores an edit, unless it reports that it changed nothing, and returns the result.
func (t Tournaments) change(ctx context.Context, id string, edit func(*league.League) bool) (l *league.League, err error) {
	err = t.retry(ctx, func() error {
		stored, err := t.find(ctx, id)
		if l = stored.value; err != nil || !edit(l) {
			return err
		}
		return stored.replace(ctx, t.backend, l)
	})
	return l, err
}

func (t Tournaments) show(ctx context.Context, l *league.League) (*tournament.Tournament, error) {
	game, err := t.gameOf(ctx, l)
	if err != nil {
		return nil, err
	}
	return l.Tournament(game.Info()), nil
}

func (t Tournaments) gameOf(ctx context.Context, l *league.League) (engine.Game, error) {
	game, err := t.games.Version(l.Game, l.RulesVersion)
	if err != nil {
		return nil, t.unreadable(ctx, l.ID, err)
	}
	return game, nil
}
