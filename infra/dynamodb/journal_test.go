package dynamodb_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAPollThatFindsNoNewsReadsNoItem(t *testing.T) {
	r := newRig(t)
	ok(t, r.direct.Append(t.Context(), commit(1, 3)))
	ok(t, r.direct.Append(t.Context(), commit(4, 2)))
	equal(t, "the snapshot", string(must(r.store.Load(t.Context(), "a", 0))), "at 5")
	equal(t, "items read for news", r.itemsRead(t), 1)
	equal(t, "the snapshot", must(r.store.Load(t.Context(), "a", 5)), nil)
	equal(t, "items read for none", r.itemsRead(t), 0)
}

func TestStepsReadsOnlyTheCommitsThatHoldThem(t *testing.T) {
	r := newRig(t)
	for first := 1; first < 200; first += 10 {
		ok(t, r.direct.Append(t.Context(), commit(first, 10)))
	}
	for _, test := range []struct{ after, limit, commits int }{{0, 10, 1}, {50, 20, 2}, {53, 2, 1}, {55, 10, 2}, {195, 5, 1}} {
		equal(t, "the steps", must(r.store.Steps(t.Context(), "a", test.after, test.limit)), commit(test.after+1, test.limit).Steps)
		equal(t, "commits read", r.itemsRead(t), test.commits)
	}
	equal(t, "the steps past any seq", must(r.store.Steps(t.Context(), "a", math.MaxInt, math.MaxInt)), nil)
}

func TestStepsGoOnAcrossAPagesEndFromTheMiddleOfACommit(t *testing.T) {
	r, noise := newRig(t), rand.NewChaCha8([32]byte{})
	var want, got [][]byte
	for range 10 {
		large := commit(len(want)+1, 3)
		for i := range large.Steps {
			large.Steps[i] = make([]byte, 95<<10) // Noise does not compress, so ten commits fill three pages.
			must(noise.Read(large.Steps[i]))
		}
		ok(t, r.direct.Append(t.Context(), large))
		want = append(want, large.Steps...)
	}
	want = want[1:]
	for pages := 0; len(got) < len(want); pages++ {
		page := must(r.store.Steps(t.Context(), "a", 1+len(got), 100))
		if len(page) == 0 || len(page) == len(want) {
			t.Fatalf("page %d has %d of %d steps", pages, len(page), len(want))
		}
		got = append(got, page...)
	}
	if !slices.EqualFunc(got, want, bytes.Equal) {
		t.Error("the steps differ from those stored")
	}
	equal(t, "commits read", r.itemsRead(t), 10)
}

func TestAGapInTheJournalIsAnErrorAndNotItsEnd(t *testing.T) {
	r := newRig(t)
	ok(t, r.direct.Append(t.Context(), commit(1, 2)))
	ok(t, r.direct.Append(t.Context(), commit(5, 2)))
	equal(t, "the steps before the gap", must(r.store.Steps(t.Context(), "a", 0, 10)), commit(1, 2).Steps)
	_, err := r.store.Steps(t.Context(), "a", 2, 10)
	wantFailure(t, err, "step 3 of the session a is missing")
}
