package arenatest

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

// overtaken is a real store in which a rival acts just before the first commit.
type overtaken struct {
	arena.Store
	rival func()
	once  sync.Once
}

func (o *overtaken) Append(ctx context.Context, commit arena.Commit) error {
	o.once.Do(o.rival)
	return o.Store.Append(ctx, commit)
}

func arenaAt(store arena.Store, now time.Time) *arena.Arena {
	return arena.New(arena.Config{Store: store, Games: games.All(), Log: quiet, Now: func() time.Time { return now }})
}

func TestATableIsListedAsItWasPlayedAndNotAsItsRivalOpenerHadIt(t *testing.T) {
	// Each opener has its own seed, so the loser's game of bots is often the longer.
	race := func(t *testing.T) {
		store := memory.New()
		e := &event{T: t, store: store, lobby: newLobby(store)}
		e.keys = map[string]string{"ada": register(t, e.lobby, "ada")}
		plan := smallPlan(1, "ada")
		plan.Bots = []string{"random", "random", "random"}
		slow := newLobby(&overtaken{Store: store, rival: func() { must(e.lobby.Sweep(t.Context(), 0)) }})
		e.id = must(slow.Tournaments().Create(t.Context(), operator, plan, "")).ID
		must(slow.Sweep(t.Context(), 0))
		e.playOut("ada")
		for _, listed := range e.tables() {
			played := must(e.lobby.View(t.Context(), listed.ID, "", arena.Wait{})).Summary
			want(t, "the listing", string(engine.EncodeSummary(listed)), string(engine.EncodeSummary(played)))
		}
	}
	for range 20 {
		synctest.Test(t, race)
	}
}

func TestARepeatedCreateIsListedOnceAndHasItsWholeTurn(t *testing.T) {
	first := time.Now().Truncate(time.Second)
	later := first.Add(5 * time.Minute)
	for name, attempts := range map[string]func(*testing.T, arena.Store){
		"the first failed": func(t *testing.T, store arena.Store) {
			_, err := arenaAt(&faulty{Store: store}, first).Create(t.Context(), "", specWithToken())
			wantCode(t, err, engine.Unavailable)
		},
		"the first was overtaken": func(t *testing.T, store arena.Store) {
			slow := &overtaken{Store: store, rival: func() { must(arenaAt(store, later).Create(t.Context(), "", specWithToken())) }}
			must(arenaAt(slow, first).Create(t.Context(), "", specWithToken()))
		},
		"the first failed after it was overtaken": func(t *testing.T, store arena.Store) {
			slow := &overtaken{Store: &faulty{Store: store}, rival: func() { must(arenaAt(store, later).Create(t.Context(), "", specWithToken())) }}
			_, err := arenaAt(slow, first).Create(t.Context(), "", specWithToken())
			wantCode(t, err, engine.Unavailable)
		},
	} {
		repeat := func(t *testing.T, store arena.Store) {
			attempts(t, store)
			a := arenaAt(store, later)
			view := must(a.Create(t.Context(), "", specWithToken()))
			want(t, "time to move", view.Deadline.Sub(later), time.Minute)
			want(t, "the listing's date", must(store.Listing(t.Context(), view.ID)).CreatedAt.UnixMilli(), view.CreatedAt.UnixMilli())
			wantListedOnceAs(t, a, engine.Active)

			for hours := range 5 { // Ada misses her turns, and the game is played out.
				must(arenaAt(store, later.Add(time.Duration(hours)*time.Hour)).Sweep(t.Context(), 0))
			}
			wantListedOnceAs(t, a, engine.Finished)
		}
		t.Run(name, func(t *testing.T) { onEachStore(t, repeat) })
	}
}

func wantListedOnceAs(t *testing.T, a *arena.Arena, status engine.Status) {
	t.Helper()
	listed, _, err := a.List(t.Context(), arena.Query{Limit: 10})
	if len(must(listed, err)) != 1 || listed[0].Status != status {
		t.Fatalf("the list is %+v, want one session that is %s", listed, status)
	}
}

func TestATokenWhoseFirstCreateFailedStartsNoOtherGame(t *testing.T) {
	store := memory.New()
	_, err := newArena(&faulty{Store: store}, nil).Create(t.Context(), "", specWithToken())
	wantCode(t, err, engine.Unavailable)
	other := specWithToken()
	other.Game = "holdem"
	_, err = newArena(store, nil).Create(t.Context(), "", other)
	wantCode(t, err, engine.Invalid)
}
