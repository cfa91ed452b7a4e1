package arenatest

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
)

func TestProcessesRacingOnOneStorePlayAMoveOnceAndLoseNoChat(t *testing.T) {
	tb := open(t, spec("lucky-hand", "Ada", "Bo", "Cy"))
	var requests sync.WaitGroup
	for i := range 30 {
		requests.Go(func() { must(tb.elsewhere().act(2, moveAt(1, "bet"))) })
		requests.Go(func() {
			if err := tb.elsewhere().say(1+i%3, "hello"); err != nil {
				t.Error(err)
			}
		})
	}
	requests.Wait()
	want(t, "moves", len(tb.steps(engine.KindMove)), 1)
	want(t, "messages", len(tb.steps(engine.KindMessage)), 30)
}

func TestAWaitSeesAnotherProcessesMoveWithinHalfASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		moved := time.Now().Add(7 * time.Second)
		time.AfterFunc(time.Until(moved), func() { must(tb.elsewhere().act(2, move("check"))) })
		want(t, "moves", tb.wait(1, 25*time.Second).Moves, 1)
		if late := time.Since(moved); late > 500*time.Millisecond {
			t.Errorf("the wait ended %s after the move", late)
		}
	})
}

func TestAMoveIsNotJudgedByThisProcessesStaleCopy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		go tb.wait(0, time.Second) // Keeps a copy of the session in this process.
		synctest.Wait()
		must(tb.elsewhere().act(2, move("bet")))
		want(t, "moves", must(tb.act(1, moveAt(2, "call"))).Moves, 2)
		time.Sleep(time.Second)
	})
}

func TestAWaitEndsBeforeItsContextDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		must(tb.arena.View(ctx, tb.id, tb.tokens[1], arena.Wait{For: 25 * time.Second}))
		want(t, "the context's error", ctx.Err(), nil)
	})
}

// slowPolls is a real store that is slow to say that nothing is new.
type slowPolls struct{ arena.Store }

func (s slowPolls) Load(ctx context.Context, id string, have int) ([]byte, error) {
	if have > 0 {
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
		}
	}
	return s.Store.Load(ctx, id, have)
}

func TestAWaitThatRunsOutDuringAPollIsAnOrdinaryReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := openOn(t, slowPolls{memory.New()}, nil, spec("lucky-hand", "Ada", "Bo"))
		want(t, "status", tb.wait(1, time.Second).Status, engine.Active)
	})
}

func TestTheSnapshotStaysSmallHoweverMuchIsSaid(t *testing.T) {
	long := spec("lucky-hand", "Ada", "Bo", "Cy")
	long.Options = map[string]int{"hands": 100, "chips": 1000}
	tb := open(t, long)
	for view := tb.view(0); view.Status == engine.Active; {
		seat := view.ToAct[0]
		talkative := tb.view(seat).DefaultAction.Move()
		talkative.Say, talkative.Note = strings.Repeat("talk ", 30), strings.Repeat("think ", 300)
		view = must(tb.act(seat, talkative))
		if size := len(tb.stored().Encode()); size > 2500 {
			t.Fatalf("the snapshot is %d bytes at move %d", size, view.Moves)
		}
	}
}
