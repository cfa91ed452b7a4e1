package storetest

import (
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

var indexRules = []rule{
	{"AListingComesBackAsItWasStored", func(s subject) {
		full := listing("a", 3)
		full.Agents, full.Summary = []string{"vera", "nova"}, everyByte(0, 600)
		bare := listing("b", 0)
		bare.Listed = false
		s.open(full, at(1))
		s.open(bare, at(2))
		s.wantListing(full)
		s.wantListing(bare)
		s.wantNoListing("c")
	}},
	{"ASecondOpenChangesNothing", func(s subject) {
		s.open(listing("a", 1), at(1))
		s.open(finished("a", 2), at(2))
		s.wantListing(listing("a", 1))
		s.wantDue(at(9), wakes{"a": at(1)})
		s.wantList(everything(), "a")
	}},
	{"RacingOpensAllSucceedAndOneIsKept", func(s subject) {
		s.ok(errors.Join(together(8, func(i int) error { return s.store.Open(s.Context(), listing("a", i), at(i)) })...))
		kept, err := s.store.Listing(s.Context(), "a")
		s.ok(err)
		s.wantDue(at(9), wakes{"a": at(kept.Seq)})
	}},
	{"UpdateLeavesTheWakeUpAlone", func(s subject) {
		s.open(listing("a", 1), at(1))
		for _, next := range []arena.Listing{listing("a", 2), finished("a", 2)} {
			s.ok(s.store.Update(s.Context(), next))
			s.wantListing(next)
		}
		s.wantDue(at(9), wakes{"a": at(1)})
	}},
	{"NoWriteLowersTheSeqOrMakesAListing", func(s subject) {
		s.open(listing("a", 10), at(1))
		for _, refused := range []arena.Listing{finished("a", 9), finished("missing", 10)} {
			s.wantError(s.store.Update(s.Context(), refused), arena.ErrConflict)
			s.wantError(s.store.Rearm(s.Context(), refused, at(1), at(2)), arena.ErrConflict)
			s.wantError(s.store.Retire(s.Context(), refused), arena.ErrConflict)
		}
		s.wantListing(listing("a", 10))
		s.wantNoListing("missing")
		s.wantDue(at(9), wakes{"a": at(1)})
		s.wantList(everything(), "a")
	}},
	{"RearmNeedsTheExactWakeUp", func(s subject) {
		s.open(listing("a", 1), at(1))
		s.wantError(s.store.Rearm(s.Context(), listing("a", 2), at(2), at(5)), arena.ErrConflict)
		s.wantListing(listing("a", 1))
		s.ok(s.store.Rearm(s.Context(), listing("a", 1), at(1), at(5)))
		s.ok(s.store.Rearm(s.Context(), listing("a", 2), at(5), at(3)))
		s.wantListing(listing("a", 2))
		s.wantDue(at(9), wakes{"a": at(3)})
	}},
	{"OneOfRacingRearmsWins", func(s subject) {
		s.open(listing("a", 0), at(0))
		won := s.race(func(i int) error { return s.store.Rearm(s.Context(), listing("a", i), at(0), at(1+i)) })
		s.wantListing(listing("a", won))
		s.wantDue(at(99), wakes{"a": at(1 + won)})
	}},
	{"ARetiredSessionNeverWakesAgain", func(s subject) {
		s.open(listing("a", 1), at(1))
		s.ok(s.store.Retire(s.Context(), finished("a", 2)))
		s.wantListing(finished("a", 2))
		s.ok(s.store.Retire(s.Context(), finished("a", 2)))
		s.wantError(s.store.Rearm(s.Context(), finished("a", 2), at(1), at(2)), arena.ErrConflict)
		s.open(listing("a", 1), at(1))
		s.ok(s.store.Update(s.Context(), finished("a", 3)))
		s.wantListing(finished("a", 3))
		s.wantDue(at(9), nil)
		s.wantList(everything(), "a")
	}},
	{"ForgetRemovesAListingFromEverywhere", func(s subject) {
		forgotten, novas := listing("a", 1), everything()
		forgotten.Agents, novas.Agent = []string{"nova"}, "nova"
		s.open(forgotten, at(1))
		s.open(listing("b", 1), at(2))
		s.wantList(novas, "a")
		s.ok(s.store.Forget(s.Context(), "a"))
		s.ok(s.store.Forget(s.Context(), "a"))
		s.wantNoListing("a")
		s.wantDue(at(9), wakes{"b": at(2)})
		s.wantList(everything(), "b")
		s.wantList(novas)
		s.open(forgotten, at(1))
		s.wantList(novas, "a")
	}},
	{"TheJournalAndTheIndexAreSeparate", func(s subject) {
		s.open(listing("a", 1), at(1))
		s.wantSnapshot("a", 0, nil)
		steps := s.append(commit("a", 1, 3, "x"))
		s.wantListing(listing("a", 1))
		s.wantSteps("a", 0, 10, steps)
	}},
}

// at returns a time with a fraction of a second, so that a store which drops milliseconds fails.
func at(milliseconds int) time.Time {
	return time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC).Add(time.Duration(milliseconds+7) * time.Millisecond)
}

func listing(id string, seq int) arena.Listing {
	return arena.Listing{
		ID: id, Game: "chess", Status: "active", CreatedAt: at(0), Seq: seq, Listed: true,
		Summary: fmt.Appendf(nil, "%s at %d", id, seq),
	}
}

func finished(id string, seq int) arena.Listing {
	l := listing(id, seq)
	l.Status, l.Summary = "finished", append(l.Summary, ", finished"...)
	return l
}

func (s subject) open(l arena.Listing, wake time.Time) {
	s.Helper()
	s.ok(s.store.Open(s.Context(), l, wake))
}

func (s subject) wantListing(want arena.Listing) {
	s.Helper()
	got, err := s.store.Listing(s.Context(), want.ID)
	s.ok(err)
	s.equal("the listing", got, want)
}

func (s subject) wantNoListing(id string) {
	s.Helper()
	_, err := s.store.Listing(s.Context(), id)
	s.wantError(err, arena.ErrNotFound)
}
