package dynamodb_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/standin"
)

func (r rig) tablesOf(t *testing.T, agent string, limit int, statuses ...string) []arena.Listing {
	t.Helper()
	return must(r.store.List(t.Context(), arena.Filter{Games: []string{"chess"}, Statuses: statuses, Agent: agent, Unlisted: true, Limit: limit}))
}

// crashAfter returns a context that ends, as a process might, after some calls.
func (r rig) crashAfter(t *testing.T, calls int) context.Context {
	ctx, crash := context.WithCancel(t.Context())
	r.proxy.Inject(func(standin.Call) standin.Fault {
		if calls--; calls >= 0 {
			return standin.NoFault
		}
		crash()
		return standin.Silence
	})
	return ctx
}

func TestAnAgentsListFollowsTheListingThroughCrashesAndLateWrites(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	for session := range 12 {
		id, nova := fmt.Sprint("s", session), fmt.Sprint("nova", session)
		life := []arena.Listing{
			listing(id, 1, "waiting", nova), listing(id, 1, "waiting", nova), listing(id, 2, "waiting", nova, "vera"),
			listing(id, 3, "active", nova, "vera"), listing(id, 9, "finished", nova, "vera"),
		}
		life[1].Listed = false
		_ = r.store.Open(r.crashAfter(t, random.IntN(2)), life[0], at(1))
		ok(t, r.direct.Open(t.Context(), life[0], at(1)))
		for step := range 8 {
			r.proxy.Inject(nil)
			stored := must(r.direct.Listing(t.Context(), id))
			equal(t, "all the agent's tables", r.tablesOf(t, nova, 5, "waiting", "active", "finished"), []arena.Listing{stored})
			for _, status := range []string{"waiting", "active", "finished"} {
				equal(t, "whether it is under "+status, len(r.tablesOf(t, nova, 5, status)) == 1, status == stored.Status)
			}
			err := r.store.Update(r.crashAfter(t, random.IntN(6)), life[random.IntN(min(step+2, len(life)))])
			if !errors.Is(err, arena.ErrConflict) && !errors.Is(err, context.Canceled) {
				ok(t, err)
			}
		}
	}
}

func TestAnAgentsOpenTablesCostNothingForItsHistory(t *testing.T) {
	r := newRig(t)
	for i := range 10 {
		id := fmt.Sprint("s", i)
		ok(t, r.direct.Open(t.Context(), listing(id, 1, "active", "nova"), at(1)))
		ok(t, r.direct.Retire(t.Context(), listing(id, 5, "finished", "nova")))
		if err := r.direct.Rearm(t.Context(), listing(id, 4, "active", "nova"), at(1), at(2)); !errors.Is(err, arena.ErrConflict) {
			t.Fatalf("a late write got %v, want a conflict", err)
		}
	}
	open := listing("open", 1, "active", "nova")
	ok(t, r.direct.Open(t.Context(), open, at(1)))
	equal(t, "the open tables", r.tablesOf(t, "nova", 50, "waiting", "active"), []arena.Listing{open})
	equal(t, "items read", r.itemsRead(t), 2)
}

func TestRowsLeftByACrashShortenNoPageAndAreReadOnce(t *testing.T) {
	r := newRig(t)
	open := listing("open", 1, "active", "nova")
	ok(t, r.direct.Open(t.Context(), open, at(1)))
	for i := range 3 {
		id := fmt.Sprint("s", i)
		ok(t, r.direct.Open(t.Context(), listing(id, 1, "active", "nova"), at(1)))
		ok(t, r.store.Retire(r.crashAfter(t, 2), listing(id, 5, "finished", "nova")))
	}
	r.proxy.Inject(nil)
	r.proxy.TakeCalls()
	for _, items := range []int{8, 2} {
		equal(t, "the open tables", r.tablesOf(t, "nova", 1, "active"), []arena.Listing{open})
		equal(t, "items read", r.itemsRead(t), items)
	}
}

func TestANameTooLongForAKeyHasNoTables(t *testing.T) {
	equal(t, "the tables", newRig(t).tablesOf(t, strings.Repeat("n", 3000), 5, "active"), nil)
}
