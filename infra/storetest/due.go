package storetest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

var dueRules = []rule{
	{"DueIncludesItsLastMillisecond", func(s subject) {
		all := s.openWithWakes(3)
		s.wantDue(at(2), all)
		s.wantDue(at(1), wakes{"s0": at(0), "s1": at(1)})
		s.wantDue(at(-1), nil)
	}},
	{"DueFindsUnlistedAndLongOverdueSessions", func(s subject) {
		unlisted, longAgo := listing("a", 1), at(0).AddDate(-3, 0, 0)
		unlisted.Listed = false
		s.open(unlisted, longAgo)
		s.wantDue(at(0), wakes{"a": longAgo})
	}},
	{"TheCallerMayWriteDuringDue", func(s subject) {
		all, later := s.openWithWakes(120), wakes{}
		s.wantDue(at(500), all)
		seen := wakes{}
		for alarm, err := range s.store.Due(s.Context(), at(500)) {
			s.ok(err)
			id := alarm.SessionID
			seen[id] = alarm.At
			if len(seen)%2 == 0 {
				s.ok(s.store.Retire(s.Context(), finished(id, 2)))
				s.wantListing(finished(id, 2))
				continue
			}
			later[id] = at(900)
			s.ok(s.store.Rearm(s.Context(), listing(id, 2), alarm.At, at(900)))
		}
		s.equal("the wake-ups yielded", seen, all)
		s.wantDue(at(900), later)
	}},
	{"TheCallerMayLeaveDueEarly", func(s subject) {
		all := s.openWithWakes(3)
		s.wantDue(at(9), all)
		for range 20 {
			for _, err := range s.store.Due(s.Context(), at(9)) {
				s.ok(err)
				break
			}
		}
		s.wantDue(at(9), all)
	}},
	{"DueStopsAfterAnError", func(s subject) {
		s.openWithWakes(3)
		ctx, cancel := context.WithCancel(s.Context())
		cancel()
		var failed error
		for _, err := range s.store.Due(ctx, at(9)) {
			if failed != nil || errors.Is(err, arena.ErrConflict) || errors.Is(err, arena.ErrNotFound) {
				s.Fatalf("Due yielded %v after %v", err, failed)
			}
			failed = err
		}
	}},
}

// wakes are wake-up times by session.
type wakes map[string]time.Time

// openWithWakes opens so many listings, with wake-ups a millisecond apart.
func (s subject) openWithWakes(count int) wakes {
	all := wakes{}
	for i := range count {
		id := fmt.Sprint("s", i)
		all[id] = at(i)
		s.open(listing(id, 1), at(i))
	}
	return all
}

func (s subject) wantDue(until time.Time, want wakes) {
	s.Helper()
	s.eventually("the wake-ups due", func() any {
		got := wakes{}
		for alarm, err := range s.store.Due(s.Context(), until) {
			s.ok(err)
			got[alarm.SessionID] = alarm.At
		}
		return got
	}, want)
}
