package arenatest

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/timers"
)

// These tests run on synctest's clock, so their times are exact and cost nothing.

func TestAHeldWaitEnforcesTheDeadlineOnTheMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		deadline := tb.view(1).Deadline.Time
		view := tb.wait(1, time.Hour)
		want(t, "woken after the deadline by", time.Since(deadline), 0)
		want(t, "the next turn's time", time.Until(view.Deadline.Time), time.Minute)
	})
}

func TestAnOutageCostsOneMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		time.Sleep(24 * time.Hour)
		want(t, "moves", tb.view(0).Moves, 1)
	})
}

func TestALateMoveIsNotPlayedInTheNextPosition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Name: "Bo"}}})
		time.Sleep(time.Minute)
		_, err := tb.act(2, move("keep")) // Legal in the position that the timeout leads to.
		wantCode(t, err, engine.StaleTurn)
	})
}

func TestASeatThatTurnsUpAtItsThirdMissIsNotPlayedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Name: "Bo"}}})
		for range 2 {
			time.Sleep(time.Minute)
			tb.view(0)
		}
		time.Sleep(time.Minute)
		view := tb.view(2)
		want(t, "status", view.Status, engine.Active)
		want(t, "away", view.Seats[1].Away, false)
	})
}

func TestAnAlarmThatComesTwiceStartsNoSecondChain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book := new(alarmBook)
		tb := openOn(t, memory.New(), book, spec("lucky-hand", "Ada", "Bo"))
		first := book.set[0]
		time.Sleep(time.Until(first.At))
		for range 3 {
			want(t, "error", tb.arena.Wake(t.Context(), first), nil)
			time.Sleep(10 * time.Second)
		}
		want(t, "moves", tb.stored().View(0).Moves, 1)
		want(t, "alarms set", len(book.set), 2)
	})
}

func TestAMoveLeavesTheAlarmAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book := new(alarmBook)
		tb := openOn(t, memory.New(), book, spec("lucky-hand", "Ada", "Bo"))
		time.Sleep(20 * time.Second)
		view := must(tb.act(2, move("check")))
		want(t, "alarms set", len(book.set), 1)

		time.Sleep(time.Until(book.set[0].At))
		want(t, "error", tb.arena.Wake(t.Context(), book.set[0]), nil)
		want(t, "the next alarm is off the deadline by", book.set[1].At.Sub(view.Deadline.Time), 0)
	})
}

func TestTimersEnforceEveryDeadlineExactlyAndEndAnAbandonedGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, alarms := memory.New(), new(timers.Timers)
		tb := openOn(t, store, alarms, spec("lucky-hand", "Ada", "Bo"))
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go alarms.Run(ctx, tb.arena, store, quiet)
		began := time.Now()

		time.Sleep(time.Hour)
		want(t, "status", tb.stored().Status(), engine.Finished)
		want(t, "wake-ups left", len(wakeUps(t, store)), 0)
		for i, step := range tb.steps(engine.KindMove)[:6] {
			want(t, "time of a missed deadline", step.At.Sub(began), time.Duration(i+1)*time.Minute)
		}
	})
}

func TestTheSweepAloneEndsAbandonedGamesPastABadOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := memory.New()
		bad := openOn(t, store, nil, spec("lucky-hand", "Ada", "Bo"))
		damage := arena.Commit{SessionID: bad.id, FirstSeq: bad.stored().Seq() + 1, Steps: [][]byte{[]byte("?")}, Snapshot: []byte("?")}
		want(t, "error", store.Append(t.Context(), damage), nil)
		good := openOn(t, store, nil, spec("d12-poker", "Ada", "Bo", "Cy"))

		for range 20 {
			time.Sleep(2 * time.Minute)
			if _, err := good.arena.Sweep(t.Context(), time.Minute); err == nil {
				t.Fatal("the sweep did not report the damaged session")
			}
		}
		want(t, "status", good.stored().Status(), engine.Finished)
	})
}

func TestChatClosesFiveMinutesAfterTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		oneHand := spec("lucky-hand", "Ada", "Bo")
		oneHand.Options = map[string]int{"hands": 1}
		tb := open(t, oneHand)
		must(tb.act(2, move("fold")))
		time.Sleep(5 * time.Minute)
		want(t, "error", tb.say(1, "gg"), nil)
		time.Sleep(time.Second)
		wantCode(t, tb.say(2, "gg"), engine.NotActive)
	})
}
