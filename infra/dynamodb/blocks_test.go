package dynamodb_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/infra/standin"
)

// longJournal has 950 steps, in commits of 7.
func longJournal(t *testing.T) rig {
	r := newRig(t)
	for first := 1; first <= 950; first += 7 {
		ok(t, r.direct.Append(t.Context(), commit(first, min(7, 951-first))))
	}
	return r
}

func TestALongJournalIsReadFromItsCommitsOnlyOnce(t *testing.T) {
	r := longJournal(t)
	equal(t, "the steps", must(r.direct.Steps(t.Context(), "a", 130, 500)), commit(131, 500).Steps)
	equal(t, "the steps again", must(r.store.Steps(t.Context(), "a", 130, 450)), commit(131, 450).Steps)
	equal(t, "blocks read", r.itemsRead(t), 5)
}

func TestAnyRunOfStepsIsTheSameWhicheverBlocksAreStored(t *testing.T) {
	r, random := longJournal(t), rand.New(rand.NewPCG(1, 2))
	for range 40 {
		after, limit := random.IntN(1000), 1+random.IntN(300)
		var got [][]byte
		for more := true; more && len(got) < limit; {
			page := must(r.direct.Steps(t.Context(), "a", after+len(got), limit-len(got)))
			got, more = append(got, page...), len(page) > 0
		}
		equal(t, "the steps", got, commit(after+1, max(0, min(limit, 950-after))).Steps)
	}
}

func TestStepsAreReadThoughNoBlockCanBeWritten(t *testing.T) {
	r := longJournal(t)
	r.proxy.Inject(func(call standin.Call) standin.Fault {
		if call.Operation == "PutItem" {
			return standin.Throttle
		}
		return standin.NoFault
	})
	equal(t, "the steps", must(r.store.Steps(t.Context(), "a", 0, 1000)), commit(1, 950).Steps)
}

func TestStepsTooLargeForABlockStayInTheirCommits(t *testing.T) {
	r, noise := newRig(t), rand.NewChaCha8([32]byte{})
	var want [][]byte
	for first := 1; first <= 600; first += 50 {
		next := commit(first, 50)
		if first/100 == 4 { // Noise does not compress, and this block would hold two runs of it.
			next.Steps[0] = make([]byte, 200<<10)
			must(noise.Read(next.Steps[0]))
		}
		ok(t, r.direct.Append(t.Context(), next))
		want = append(want, next.Steps...)
	}
	equal(t, "steps read", len(must(r.direct.Steps(t.Context(), "a", 0, 600))), 600)
	if got := must(r.store.Steps(t.Context(), "a", 400, 200)); !slices.EqualFunc(got, want[400:500], bytes.Equal) {
		t.Errorf("got %d steps, want the 100 up to the next block", len(got))
	}
	equal(t, "calls, of which none is a write", len(r.proxy.TakeCalls()), 2)
}
