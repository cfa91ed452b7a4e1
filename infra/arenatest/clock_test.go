package arenatest

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/timers"
)

// wallClock can be set, while synctest's goes on as the monotonic clock does.
type wallClock struct{ behind atomic.Int64 }

func (c *wallClock) now() time.Time           { return time.Now().Add(-time.Duration(c.behind.Load())) }
func (c *wallClock) setBack(by time.Duration) { c.behind.Add(int64(by)) }

// on returns the table as a new process with this clock would hold it.
func (tb *table) on(clock *wallClock, config arena.Config) *table {
	other := *tb
	config.Store, config.Games, config.Log, config.Now = tb.store, games.All(), quiet, clock.now
	other.arena = arena.New(config)
	return &other
}

// served is on, with timers that run until stop.
func (tb *table) served(clock *wallClock) (_ *table, stop func()) {
	alarms := new(timers.Timers)
	other := tb.on(clock, arena.Config{Alarms: alarms})
	ctx, cancel := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	running.Go(func() { alarms.Run(ctx, other.arena, tb.store, quiet) })
	synctest.Wait()
	return other, func() { cancel(); running.Wait() }
}

func withTurnsOf(seconds int, spec engine.Spec) engine.Spec {
	spec.TurnSeconds = &seconds
	return spec
}

// wantAfter checks that the stored session changes just when it should, with nobody asking.
func (tb *table) wantAfter(pause time.Duration, what string, holds func(*engine.Session) bool) {
	tb.Helper()
	time.Sleep(pause - time.Millisecond)
	synctest.Wait()
	want(tb.T, what+", a moment early", holds(tb.stored()), false)
	time.Sleep(time.Millisecond)
	synctest.Wait()
	want(tb.T, what, holds(tb.stored()), true)
}

func isInTurn(turn int) func(*engine.Session) bool {
	return func(s *engine.Session) bool { return s.Turn() == turn }
}

func TestTurnsKeepTheirLengthWhenTheClockIsSetBackAnHour(t *testing.T) {
	for _, seconds := range []int{2, 45} { // Only the shorter has a timer running already.
		synctest.Test(t, func(t *testing.T) {
			clock, turn := new(wallClock), time.Duration(seconds)*time.Second
			tb, stop := open(t, withTurnsOf(seconds, spec("lucky-hand", "Ada", "Bo"))).served(clock)
			defer stop()
			time.Sleep(1500 * time.Millisecond)
			clock.setBack(time.Hour)
			tb.wantAfter(turn-1500*time.Millisecond, "the open turn ends", isInTurn(2))
			want(t, "the time shown", tb.view(0).Deadline.Sub(clock.now()), turn)
			tb.wantAfter(turn, "the next turn ends", isInTurn(3))

			time.Sleep(5 * turn)
			want(t, "status", tb.stored().Status(), engine.Finished)
			want(t, "wake-ups left", len(wakeUps(t, tb.store)), 0)
			want(t, "in order", slices.IsSortedFunc(tb.steps(""), func(a, b engine.Step) int { return a.At.Compare(b.At.Time) }), true)
		})
	}
}

func TestTheTimeToJoinKeepsItsLengthWhenTheClockIsSetBackTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := new(wallClock)
		tb, stop := open(t, engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}}).served(clock)
		defer stop()
		for range 2 {
			time.Sleep(4 * time.Minute)
			clock.setBack(time.Hour)
		}
		tb.wantAfter(2*time.Minute, "the table is cancelled", func(s *engine.Session) bool { return s.Status() == engine.Cancelled })
	})
}

func TestAServerThatStartsOnAnEarlierClockEndsAnUnattendedGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := new(wallClock)
		tb := open(t, withTurnsOf(2, spec("lucky-hand", "Ada", "Bo")))
		clock.setBack(time.Hour)
		_, stop := tb.served(clock)
		defer stop()
		tb.wantAfter(2*time.Second, "the open turn ends", isInTurn(2))
		time.Sleep(11 * time.Second)
		want(t, "status", tb.stored().Status(), engine.Finished)
	})
}

func TestChatClosesAfterFiveMinutesWhenTheClockIsSetBack(t *testing.T) {
	for _, isAfterEnd := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			clock, oneHand := new(wallClock), spec("lucky-hand", "Ada", "Bo")
			oneHand.Options = map[string]int{"hands": 1}
			tb := open(t, oneHand).on(clock, arena.Config{})
			if !isAfterEnd {
				clock.setBack(time.Hour)
			}
			must(tb.act(2, move("fold")))
			time.Sleep(time.Minute)
			if isAfterEnd {
				clock.setBack(time.Hour)
			}
			time.Sleep(4 * time.Minute)
			entries := tb.stored().Entries()
			tb.view(0)
			want(t, "entries after a read", tb.stored().Entries(), entries)
			want(t, "error", tb.say(1, "gg"), nil)
			time.Sleep(time.Second)
			wantCode(t, tb.say(2, "gg"), engine.NotActive)
		})
	}
}

func TestASlowServerCutsNoTurnShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slowClock := new(wallClock)
		slowClock.setBack(40 * time.Second)
		tb := openOn(t, memory.New(), nil, withTurnsOf(2, spec("lucky-hand", "Ada", "Bo")))
		slow, deadline := tb.on(slowClock, arena.Config{}), tb.view(0).Deadline.Time
		want(t, "the open turn's deadline", slow.view(0).Deadline.Time, deadline)
		want(t, "the next turn's", must(slow.act(2, move("check"))).Deadline.Time, deadline)
		want(t, "entries that are no step", tb.stored().Entries()-tb.stored().Seq(), 0)
	})
}

func TestOnlyTheMoveThatOpensATurnSaysSoWhileTheClockIsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var opened []int
		clock := new(wallClock)
		tb := open(t, spec("werewolf", "A", "B", "C", "D", "E")).on(clock, arena.Config{Committed: func(notice arena.Notice) {
			if notice.OpensTurn() {
				opened = append(opened, notice.Session.Turn())
			}
		}})
		clock.setBack(2 * time.Minute)
		for view := tb.view(0); view.Turn < 6; view = tb.view(0) { // Everyone moves in the first turn. The clock catches up by the last.
			time.Sleep(10 * time.Duration(view.Turn) * time.Second)
			must(tb.act(view.ToAct[0], engine.Move{Action: tb.view(view.ToAct[0]).DefaultAction.Action}))
		}
		want(t, "each turn opened once", slices.Equal(opened, []int{2, 3, 4, 5, 6}), true)
		want(t, "the turn began", tb.stored().TurnBegan(), clock.now().UTC())
	})
}
