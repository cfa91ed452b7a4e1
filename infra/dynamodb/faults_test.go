package dynamodb_test

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/standin"
)

func TestACommitWhoseReplyIsLostIsNeitherRepeatedNorRefused(t *testing.T) {
	for _, fault := range []standin.Fault{standin.LoseReply, standin.CutReply} {
		r := newRig(t)
		var rival error
		r.spoilOnce("PutItem", fault, func() { rival = r.direct.Append(t.Context(), commit(3, 1)) })
		ok(t, r.store.Append(t.Context(), commit(1, 2)))
		equal(t, "attempts", len(r.proxy.TakeCalls()), 2)
		ok(t, rival)
		equal(t, "the steps", must(r.store.Steps(t.Context(), "a", 0, 10)), commit(1, 3).Steps)
	}
}

func TestARefusalWhoseReplyIsLostIsStillARefusal(t *testing.T) {
	r := newRig(t)
	ok(t, r.direct.Append(t.Context(), commit(1, 2)))
	r.spoilOnce("PutItem", standin.LoseReply, func() {})
	if err := r.store.Append(t.Context(), commit(1, 2)); !errors.Is(err, arena.ErrConflict) {
		t.Errorf("got %v, want a conflict", err)
	}
}

func TestARearmWhoseReplyIsLostHasWonAndUndoesNoLaterWrite(t *testing.T) {
	r := newRig(t)
	ok(t, r.direct.Open(t.Context(), listing("a", 1, "waiting"), at(1)))
	later := listing("a", 3, "active")
	r.spoilOnce("UpdateItem", standin.LoseReply, func() { _ = r.direct.Update(t.Context(), later) })
	ok(t, r.store.Rearm(t.Context(), listing("a", 2, "waiting"), at(1), at(2)))
	equal(t, "the listing", must(r.store.Listing(t.Context(), "a")), later)
	if err := r.store.Rearm(t.Context(), later, at(1), at(2)); !errors.Is(err, arena.ErrConflict) {
		t.Errorf("a second delivery got %v, want a conflict", err)
	}
	ok(t, r.store.Rearm(t.Context(), later, at(2), at(3)))
}

func TestAPassingFaultIsRiddenOut(t *testing.T) {
	r := newRig(t)
	for i, fault := range []standin.Fault{standin.Throttle, standin.Outage, standin.Silence} {
		r.spoilOnce("PutItem", fault, func() {})
		ok(t, r.store.Append(t.Context(), commit(i+1, 1)))
	}
	equal(t, "the steps", must(r.store.Steps(t.Context(), "a", 0, 10)), commit(1, 3).Steps)
}

func TestALongOutageLeavesRetriesForTheRecovery(t *testing.T) {
	r := newRig(t)
	r.proxy.Inject(func(standin.Call) standin.Fault { return standin.Outage })
	var callers sync.WaitGroup
	for range 60 { // Their retries are more than the SDK's own quota allows.
		callers.Go(func() { wantFailure(t, r.store.Append(t.Context(), commit(1, 1)), "InternalServerError") })
	}
	callers.Wait()
	r.spoilOnce("PutItem", standin.Outage, func() {})
	ok(t, r.store.Append(t.Context(), commit(1, 1)))
}

func TestOneFailingShardDoesNotHideTheOthersWakeUps(t *testing.T) {
	r := newRig(t)
	for i := range 20 {
		ok(t, r.direct.Open(t.Context(), listing(fmt.Sprint("s", i), 1, "active"), at(1)))
	}
	r.proxy.Inject(func(call standin.Call) standin.Fault {
		if bytes.Contains(call.Request, []byte(`":shard":{"S":"0"}`)) {
			return standin.Throttle
		}
		return standin.NoFault
	})
	var errs []error
	for _, err := range r.store.Due(t.Context(), at(1)) {
		errs = append(errs, err)
	}
	if found := len(errs) - 1; found < 10 || found >= 20 {
		t.Fatalf("found %d of 20 wake-ups, want about three quarters", found)
	}
	wantFailure(t, errs[len(errs)-1], "ProvisionedThroughputExceeded")
}
