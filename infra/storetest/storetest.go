// Package storetest holds a store to the contract of arena.Store, and to no more.
package storetest

import (
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parlor/parlor/engine/arena"
)

// lag is how long List and Due may take to show a write.
const lag = 5 * time.Second

// Run tests a store. Each call of open returns an empty one.
func Run(t *testing.T, open func(t *testing.T) arena.Store) {
	for _, rules := range [][]rule{journalRules, indexRules, listRules, dueRules, registryRules} {
		for _, rule := range rules {
			t.Run(rule.name, func(t *testing.T) { rule.check(subject{t, open(t)}) })
		}
	}
}

type rule struct {
	name  string
	check func(subject)
}

// subject is a store under test.
type subject struct {
	*testing.T
	store arena.Store
}

func (s subject) ok(err error) {
	s.Helper()
	s.wantError(err, nil)
}

func (s subject) wantError(got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Fatalf("got error %v, want %v", got, want)
	}
}

func (s subject) equal(what string, got, want any) {
	s.Helper()
	if reflect.DeepEqual(got, want) { // cmp takes seconds over the largest values.
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// eventually checks a read that may lag behind a write, and retries it for up to lag.
func (s subject) eventually(what string, read func() any, want any) {
	s.Helper()
	giveUp := time.Now().Add(lag)
	got := read()
	for !cmp.Equal(want, got, cmpopts.EquateEmpty()) && time.Now().Before(giveUp) {
		time.Sleep(20 * time.Millisecond)
		got = read()
	}
	s.equal(what, got, want)
}

// together makes calls at once, and returns their errors.
func together(calls int, call func(i int) error) []error {
	errs := make([]error, calls)
	start := make(chan struct{})
	var group sync.WaitGroup
	for i := range calls {
		group.Go(func() {
			<-start
			errs[i] = call(i)
		})
	}
	close(start)
	group.Wait()
	return errs
}

// race returns the one rival that won. All the others must conflict.
func (s subject) race(rival func(i int) error) int {
	s.Helper()
	var winners []int
	for i, err := range together(8, rival) {
		if err == nil {
			winners = append(winners, i)
		} else {
			s.wantError(err, arena.ErrConflict)
		}
	}
	if len(winners) != 1 {
		s.Fatalf("rivals %v won, want exactly one", winners)
	}
	return winners[0]
}
