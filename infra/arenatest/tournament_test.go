package arenatest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/timers"
)

// event is a tournament on a simulated clock, whose alarms only a sweep delivers.
type event struct {
	*testing.T
	store arena.Store
	lobby *arena.Arena
	id    string
	keys  map[string]string
}

func smallPlan(rounds int, agents ...string) tournament.Plan {
	return tournament.Plan{Title: "Friday night", Game: "lucky-hand", Agents: agents, Rounds: rounds, Options: map[string]int{"hands": 2}}
}

func hold(t *testing.T, plan tournament.Plan) *event {
	e := &event{T: t, store: memory.New(), keys: map[string]string{}}
	e.lobby = newLobby(e.store)
	for _, name := range plan.Agents {
		e.keys[name] = register(t, e.lobby, name)
	}
	e.id = must(e.lobby.Tournaments().Create(t.Context(), operator, plan, "")).ID
	return e
}

func (e *event) now() *tournament.Tournament {
	return must(e.lobby.Tournaments().Get(e.Context(), e.id))
}

func (e *event) tables() []engine.Summary {
	tables, _, err := e.lobby.Tournaments().Sessions(e.Context(), e.id, "", 1000)
	return must(tables, err)
}

func (e *event) after(wait time.Duration) {
	time.Sleep(wait)
	must(e.lobby.Sweep(e.Context(), 0))
}

// play has these agents join all that they are invited to, and play until none is to act.
func (e *event) play(agents ...string) {
	for hasMoved := true; hasMoved; {
		hasMoved = false
		for _, agent := range agents {
			tables, _, err := e.lobby.OpenTables(e.Context(), e.keys[agent], "", 100)
			for _, table := range must(tables, err) {
				view := must(e.lobby.Join(e.Context(), table.ID, e.keys[agent], arena.Guest{}))
				if hasMoved = hasMoved || table.Invited; len(view.LegalActions) > 0 {
					choice := view.LegalActions[view.Turn%len(view.LegalActions)]
					must(e.lobby.Act(e.Context(), table.ID, e.keys[agent], engine.Move{Action: choice.Action}, arena.Wait{}))
					hasMoved = true
				}
			}
		}
	}
}

func (e *event) playOut(agents ...string) *tournament.Tournament {
	for range 100 {
		e.play(agents...)
		if e.after(time.Minute); e.now().Status.Ended() {
			e.after(time.Hour)
			want(e.T, "wake-ups left", fmt.Sprintf("%+v", wakeUps(e.T, e.store)), "[]")
			return e.now()
		}
	}
	e.Fatalf("the tournament is stuck at %+v", e.now())
	return nil
}

func standingOf(t *tournament.Tournament, name string) tournament.Standing {
	return t.Standings[slices.IndexFunc(t.Standings, func(s tournament.Standing) bool { return s.Name == name })]
}

func TestATournamentOfAnyGameIsPlayedOutAndLeavesNothingToWake(t *testing.T) {
	for _, game := range games.All() {
		synctest.Test(t, func(t *testing.T) {
			info := game.Info()
			size := info.TableSize()
			bots := slices.Repeat([]string{"random"}, size) // So that one table a round may have no agent.
			e := hold(t, tournament.Plan{Title: "Open", Game: info.ID, Agents: []string{"ada"}, Bots: bots, Rounds: 2})
			final := e.playOut("ada")
			want(t, info.ID+"'s games", fmt.Sprint(final.Status, final.Round, final.Games, len(e.tables())), fmt.Sprint(engine.Finished, 2, 2*(size+1), 2*(size+1)))
			for _, name := range []string{"ada", "random", "random-2"} {
				want(t, name+"'s games and misses", fmt.Sprint(standingOf(final, name).Games, standingOf(final, name).Missed), fmt.Sprint(2*size, 0))
			}
		})
	}
}

func TestATournamentThatIsAnnouncedAheadInvitesNobodyUntilItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := smallPlan(1, "ada", "bo")
		plan.StartsAt, plan.TurnSeconds = &engine.Time{Time: time.Now().AddDate(0, 0, 7)}, new(86400)
		e := hold(t, plan)
		e.after(7*24*time.Hour - time.Second)
		want(t, "before", fmt.Sprint(e.now().Status, e.now().Round, len(e.tables())), fmt.Sprint(engine.Waiting, 0, 0))
		e.after(time.Second)
		want(t, "after", fmt.Sprint(e.now().Status, e.now().Round, len(e.tables())), fmt.Sprint(engine.Active, 1, 2))
		invitation := must(e.lobby.View(t.Context(), e.tables()[0].ID, "", arena.Wait{}))
		want(t, "the time to join, with turns of a day", time.Until(invitation.Deadline.Time), 24*time.Hour)
	})
}

func TestAnAgentThatNeverComesRanksLastThoughItsDefaultsScoreBest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := smallPlan(20, "ghost")
		plan.Bots = []string{"caller", "random"}
		e := hold(t, plan)
		final, outscored := e.playOut(), 0
		last := final.Standings[2]
		want(t, "the last", fmt.Sprint(last.Name, last.Rank, last.Games, last.Missed), fmt.Sprint("ghost", 3, 60, 60))
		for _, table := range e.tables() {
			ghost := table.Seats[slices.IndexFunc(table.Seats, func(s engine.Seat) bool { return s.Name == "ghost" })]
			want(t, "its rank in a game", fmt.Sprint(*ghost.Rank, ghost.Left), "3 true")
			if slices.ContainsFunc(table.Seats, func(s engine.Seat) bool { return *s.Score < *ghost.Score }) {
				outscored++
			}
		}
		want(t, "it outscored a rival in some game", outscored > 0, true)
		for _, pair := range final.HeadToHead {
			want(t, "it is ever ahead", pair.A == "ghost" && pair.AAhead+pair.Level > 0, false)
		}
	})
}

func TestAnAgentThatComesLateTakesItsSeatOverButHasMissedThatGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := smallPlan(2, "ada", "late")
		plan.Options, plan.TurnSeconds, plan.JoinSeconds = nil, new(3600), new(60)
		e := hold(t, plan)
		e.play("ada")
		e.after(time.Minute)
		id := e.tables()[0].ID
		seat := must(e.lobby.Join(t.Context(), id, e.keys["late"], arena.Guest{}))
		want(t, "away", seat.Seats[*seat.You-1].Away, false)
		late := standingOf(e.playOut("ada", "late"), "late")
		want(t, "its games and misses", fmt.Sprint(late.Games, late.Missed), "4 2")
	})
}

func TestCancellingWithdrawsInvitationsAndCountsTheGamesUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := smallPlan(5, "ada", "bo", "cy")
		plan.TableSize = new(2)
		e := hold(t, plan)
		started := e.tables()[0]
		for _, seat := range started.Seats {
			must(e.lobby.Join(t.Context(), started.ID, e.keys[seat.Reserved], arena.Guest{}))
		}
		wantCode(t, e.lobby.Tournaments().Cancel(t.Context(), e.id, e.keys["ada"]), engine.Unauthorized)
		for range 2 {
			want(t, "error", e.lobby.Tournaments().Cancel(t.Context(), e.id, operator), nil)
		}
		final := e.playOut("ada", "bo", "cy")
		want(t, "the end", fmt.Sprint(final.Status, final.Round, final.Games, len(e.tables())), fmt.Sprint(engine.Cancelled, 1, 1, 3))
		for _, table := range e.tables() {
			want(t, "cancelled", table.Status == engine.Cancelled, table.ID != started.ID)
		}
	})
}

func TestTablesThatAreTakenDownCountForNobodyAndHoldNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := hold(t, smallPlan(2, "ada", "bo"))
		for _, table := range e.tables() {
			want(t, "error", e.lobby.TakeDown(t.Context(), table.ID, operator), nil)
		}
		want(t, "the round, with no alarm", e.now().Round, 2)
		final := e.playOut("ada", "bo")
		want(t, "the end", fmt.Sprint(final.Status, final.Games, len(e.tables())), fmt.Sprint(engine.Finished, 2, 2))
	})
}

func TestCreatingATournamentCanBeRepeatedAfterACrash(t *testing.T) {
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		trio(t, lobby)
		dieAndRepeat(func(a *arena.Arena) error {
			_, err := a.Tournaments().Create(t.Context(), operator, smallPlan(1, "ada", "bo"), "once")
			return err
		})
		listed, _, err := lobby.Tournaments().List(t.Context(), "", 10, "")
		want(t, "tournaments", fmt.Sprint(len(must(listed, err)), listed[0].Status, listed[0].Agents), fmt.Sprint(1, engine.Active, []string{"Ada", "Bo"}))
		want(t, "tables", len((&event{T: t, lobby: lobby, id: listed[0].ID}).tables()), 2)
	})
}

func TestARoundGivesWayToTheNextWhereverItsLastWakeUpCrashes(t *testing.T) {
	afterEveryCrash(t, func(lobby *arena.Arena, dieAndRepeat func(func(*arena.Arena) error)) {
		e := &event{T: t, lobby: lobby, keys: map[string]string{"ada": register(t, lobby, "ada"), "bo": register(t, lobby, "bo")}}
		e.id = must(lobby.Tournaments().Create(t.Context(), operator, smallPlan(3, "ada", "bo"), "")).ID
		e.play("ada", "bo")
		played := e.tables()
		dieAndRepeat(func(a *arena.Arena) error {
			for _, table := range played {
				if err := a.Wake(t.Context(), arena.Alarm{SessionID: table.ID, At: time.Now()}); err != nil {
					return err
				}
			}
			return nil
		})
		want(t, "round, games and tables", fmt.Sprint(e.now().Round, e.now().Games, len(e.tables())), "2 2 4")
		e.play("ada", "bo") // It panics unless both new tables exist.
	})
}

func TestTablesThatOpenLateStillGiveTheWholeTimeToJoin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := memory.New()
		e := &event{T: t, store: store, lobby: newLobby(store)}
		trio(t, e.lobby)
		// The record, its listing and the round's beginning are stored, and no table is.
		e.id = must(newLobby(&crashing{Store: store, writesLeft: 3}).Tournaments().Create(t.Context(), operator, smallPlan(1, "Ada", "Bo"), "")).ID
		want(t, "after the crash", fmt.Sprint(e.now().Round, len(e.tables())), "1 0")
		e.after(10 * time.Minute)
		e.after(time.Second)
		for _, table := range e.tables() {
			want(t, "the time left", time.Until(must(e.lobby.View(t.Context(), table.ID, "", arena.Wait{})).Deadline.Time), 59*time.Second)
		}
		want(t, "tables", len(e.tables()), 2)
	})
}

func TestAHalfOpenedTableKeepsItsListingThroughALongOutageUnlessItsTournamentIsCancelled(t *testing.T) {
	for _, isCancelled := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			store := memory.New()
			e := &event{T: t, store: store, lobby: newLobby(store)}
			trio(t, e.lobby)
			e.id = must(newLobby(&faulty{Store: store}).Tournaments().Create(t.Context(), operator, smallPlan(1, "Ada", "Bo"), "")).ID
			if time.Sleep(time.Hour); isCancelled {
				want(t, "error", e.lobby.Tournaments().Cancel(t.Context(), e.id, operator), nil)
			}
			// The tournament may be opening them at this very moment, and would not list them again.
			for _, alarm := range wakeUps(t, store) {
				if !strings.HasSuffix(alarm.SessionID, e.id) {
					want(t, "error", e.lobby.Wake(t.Context(), alarm), nil)
				}
			}
			want(t, "nothing is left to wake", len(wakeUps(t, store)) == 0, isCancelled)
			want(t, "both were played", e.playOut().Games == 2, !isCancelled)
		})
	}
}

func TestATournamentKeepsItsPaceWhenTheClockIsSetBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock, store, alarms := new(wallClock), memory.New(), new(timers.Timers)
		e := &event{T: t, lobby: arena.New(arena.Config{Store: store, Games: games.All(), Log: quiet, Now: clock.now, Alarms: alarms})}
		go alarms.Run(t.Context(), e.lobby, store, quiet)
		register(t, e.lobby, "ada")
		plan := smallPlan(4, "ada")
		plan.Bots, plan.TableSize, plan.TurnSeconds, plan.JoinSeconds = []string{"odds", "caller"}, new(2), new(2), new(10)
		e.id = must(e.lobby.Tournaments().Create(t.Context(), "", plan, "")).ID
		time.Sleep(3 * time.Second)
		clock.setBack(time.Hour)
		time.Sleep(time.Minute)
		want(t, "after four waits of ten seconds", e.now().Status, engine.Finished)
	})
}

func TestRivalSweepersOpenAndCountEachTableOnce(t *testing.T) {
	e := hold(t, smallPlan(2, "ada", "bo", "cy", "di", "ed"))
	e.play("ada", "bo", "cy", "di", "ed")
	var sweepers sync.WaitGroup
	for _, alarm := range slices.Repeat(wakeUps(t, e.store), 4) {
		sweepers.Go(func() {
			if err := newLobby(e.store).Wake(t.Context(), alarm); err != nil {
				t.Error(err)
			}
		})
	}
	sweepers.Wait()
	want(t, "round, games and tables", fmt.Sprint(e.now().Round, e.now().Games, len(e.tables())), "2 5 10")
}

func TestTheLargestTournamentFitsInOneRecord(t *testing.T) {
	plan := smallPlan(100, "ada")
	plan.Bots, plan.TableSize = slices.Repeat([]string{"caller"}, 99), new(6)
	plan.StartsAt = &engine.Time{Time: time.Now().Add(time.Hour)}
	e := hold(t, plan)
	stored := must(e.store.Get(t.Context(), arena.Key{Group: "tournament", Name: e.id}))
	// Each of its counts has one digit now, and can come to three.
	want(t, "it has room to grow", stored.Version == 1 && 3*len(stored.Value) < arena.MaxCommitBytes, true)
}
