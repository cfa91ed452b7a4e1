package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine/arena"
)

var journalRules = []rule{
	{"AnUnknownSessionHasNoSnapshotAndNoSteps", func(s subject) {
		s.append(commit("ab", 1, 1, "x"))
		s.wantSnapshot("a", 0, nil)
		s.wantSteps("a", 0, 10, nil)
	}},
	{"LoadReturnsTheNewestSnapshotOnlyIfItIsNews", func(s subject) {
		last := commit("a", 3, 9, "y")
		s.append(commit("a", 1, 2, "x"), last)
		s.wantSnapshot("a", 0, last.Snapshot)
		s.wantSnapshot("a", 2, last.Snapshot)
		s.wantSnapshot("a", 11, nil)
	}},
	{"RivalCommitsOfAnyLengthCollide", func(s subject) {
		steps := s.append(commit("a", 1, 2, "x"), commit("a", 3, 2, "x"))
		for _, first := range []int{1, 3} {
			for length := 1; length <= 6; length++ {
				s.wantError(s.store.Append(s.Context(), commit("a", first, length, "rival")), arena.ErrConflict)
			}
		}
		s.wantSteps("a", 0, 100, steps)
		s.wantSnapshot("a", 0, commit("a", 3, 2, "x").Snapshot)
	}},
	{"TheSameCommitIsNotStoredTwice", func(s subject) {
		steps := s.append(commit("a", 1, 2, "x"))
		s.wantError(s.store.Append(s.Context(), commit("a", 1, 2, "x")), arena.ErrConflict)
		s.wantSteps("a", 0, 100, steps)
	}},
	{"OneOfRacingCommitsWins", func(s subject) {
		var steps [][]byte
		for range 10 {
			rival := func(i int) arena.Commit { return commit("a", len(steps)+1, i+1, fmt.Sprint("rival ", i)) }
			won := rival(s.race(func(i int) error { return s.store.Append(s.Context(), rival(i)) }))
			s.wantSnapshot("a", len(steps), won.Snapshot)
			steps = append(steps, won.Steps...)
		}
		s.wantSteps("a", 0, 1000, steps)
	}},
	{"SessionsWrittenTogetherStayApart", func(s subject) {
		steps := make([][][]byte, 12)
		s.ok(errors.Join(together(len(steps), func(i int) (err error) {
			for err == nil && len(steps[i]) < 70 {
				next := commit(fmt.Sprint("s", i), len(steps[i])+1, 7+i, "x")
				steps[i], err = append(steps[i], next.Steps...), s.store.Append(s.Context(), next)
			}
			return err
		})...))
		for i := range steps {
			s.wantSteps(fmt.Sprint("s", i), 0, 1000, steps[i])
		}
	}},
	{"StepsAreReadFromAnySeq", func(s subject) {
		var steps [][]byte
		for _, length := range []int{1, 5, 1, 1, 55, 1, 1, 70, 3, 1} {
			steps = append(steps, s.append(commit("a", len(steps)+1, length, "x"))...)
		}
		for after := range len(steps) + 2 {
			for _, limit := range []int{1, 4, 1000} {
				s.wantSteps("a", after, limit, steps[min(after, len(steps)):min(after+limit, len(steps))])
			}
		}
	}},
	{"TheLargestCommitsAreKeptAndPagedWhole", func(s subject) {
		var steps [][]byte
		for i := range 8 {
			large := commit("a", len(steps)+1, 3, "x")
			for j := range large.Steps {
				large.Steps[j] = everyByte(i*3+j, arena.MaxCommitBytes/4)
			}
			large.Snapshot = everyByte(100+i, arena.MaxCommitBytes/4-64)
			steps = append(steps, s.append(large)...)
			s.wantSnapshot("a", 0, large.Snapshot)
		}
		s.wantSteps("a", 0, 1000, steps)
		s.wantSteps("a", 4, 18, steps[4:22])
	}},
}

func commit(id string, first, length int, author string) arena.Commit {
	c := arena.Commit{SessionID: id, FirstSeq: first}
	for i := range length {
		c.Steps = append(c.Steps, fmt.Appendf(nil, "step %d of %s by %s", first+i, id, author))
	}
	c.Snapshot = fmt.Appendf(nil, "%s at %d by %s", id, c.LastSeq(), author)
	return c
}

// everyByte returns data that is not text, and that differs with start.
func everyByte(start, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(start + i)
	}
	return data
}

// append stores commits and returns their steps.
func (s subject) append(commits ...arena.Commit) (steps [][]byte) {
	s.Helper()
	for _, c := range commits {
		s.ok(s.store.Append(s.Context(), c))
		steps = append(steps, c.Steps...)
	}
	return steps
}

func (s subject) wantSnapshot(id string, have int, want []byte) {
	s.Helper()
	got, err := s.store.Load(s.Context(), id, have)
	s.ok(err)
	if !bytes.Equal(got, want) || (got == nil) != (want == nil) {
		s.Fatalf("Load(%q, %d) = %.60q, want %.60q", id, have, got, want)
	}
}

// wantSteps reads on through short pages, until it has limit steps or the end.
func (s subject) wantSteps(id string, after, limit int, want [][]byte) {
	s.Helper()
	var got [][]byte
	for len(got) < limit {
		page, err := s.store.Steps(s.Context(), id, after+len(got), limit-len(got))
		s.ok(err)
		if len(page) == 0 {
			break
		}
		got = append(got, page...)
	}
	if !slices.EqualFunc(got, want, bytes.Equal) {
		s.Fatalf("%d steps of %q after %d:\n got %.30q\nwant %.30q", limit, id, after, got, want)
	}
}
