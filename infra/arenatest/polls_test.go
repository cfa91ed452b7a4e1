package arenatest

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
)

// countedLoads is a real store that counts its reads of sessions.
type countedLoads struct {
	arena.Store
	loads atomic.Int64
}

func (c *countedLoads) Load(ctx context.Context, id string, have int) ([]byte, error) {
	c.loads.Add(1)
	return c.Store.Load(ctx, id, have)
}

func TestACrowdOfNewWaitsPollsNoMoreOftenThanOldOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const tables = 1500
		store := &countedLoads{Store: memory.New()}
		shared := newArena(store, nil)
		var waits sync.WaitGroup
		for range tables {
			table := must(shared.Create(t.Context(), "", spec("lucky-hand", "Ada", "Bo")))
			waits.Go(func() { must(shared.View(t.Context(), table.ID, "", arena.Wait{For: 3 * time.Second})) })
		}
		synctest.Wait()
		before := store.loads.Load()
		time.Sleep(time.Second)
		if polls := store.loads.Load() - before; polls == 0 || polls > 1100 {
			t.Errorf("the waits' first second took %d polls, and about 1,000 are allowed", polls)
		}
		waits.Wait()
	})
}

func TestAWaitStoresAMissedDeadlineWithoutReadingFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &countedLoads{Store: memory.New()}
		tb := openOn(t, store, nil, spec("lucky-hand", "Ada", "Bo"))
		deadline := tb.view(0).Deadline.Time
		time.Sleep(time.Until(deadline) - 10*time.Millisecond)
		before := store.loads.Load()
		want(t, "the moves", tb.wait(1, time.Second).Moves, 1)
		want(t, "the reads", store.loads.Load()-before, 1)
	})
}

func TestAWaitAtAStaleDeadlineFindsTheMoveThatBeatIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := open(t, spec("lucky-hand", "Ada", "Bo"))
		time.Sleep(time.Until(tb.view(0).Deadline.Time) - 10*time.Millisecond)
		time.AfterFunc(5*time.Millisecond, func() { must(tb.elsewhere().act(2, move("bet"))) })
		want(t, "the moves", tb.wait(1, time.Second).Moves, 1)
		want(t, "the move", tb.steps("move")[0].Action.Name, "bet")
	})
}
