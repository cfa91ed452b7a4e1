// Package limits bounds what one caller can make a server do. A caller is a
// registered agent, or else the address in the request's context.
package limits

import (
	"context"
	"math"
	"time"

	"github.com/parlor/parlor/engine"
)

// Limiter applies Settings. It is safe for concurrent use, and a nil one allows everything.
// It refuses with an *engine.Error; any other error is its counters' or a claim's.
type Limiter struct {
	settings Settings
	counters Counters
	now      func() time.Time
}

// New returns a limiter, or nil if there are no limits. With nil counters it counts in
// this process's memory.
func New(settings Settings, counters Counters, now func() time.Time) *Limiter {
	if !settings.IsOn() {
		return nil
	}
	if counters == nil {
		counters = &memory{now: now, accounts: map[string]*keptAccount{}}
	}
	return &Limiter{settings, counters, now}
}

// Settings returns the limiter's figures.
func (l *Limiter) Settings() Settings {
	if l == nil {
		return Settings{}
	}
	return l.settings
}

// IsInMemory reports whether counting takes no call to a store.
func (l *Limiter) IsInMemory() bool {
	if l == nil {
		return true
	}
	_, isInMemory := l.counters.(*memory)
	return isInMemory
}

// Claim is what a request asks of one limit.
type Claim struct {
	Limit Name

	// Cost is how much of a rate it uses, and 1 unless it is set. A caller with
	// any allowance left may overdraw it, and then waits the longer.
	Cost int

	// ID names what is to be held. Holding it again is free, and never refused. Without one, each hold is new.
	ID string

	// Toward, if it is set, gives the caller a separate account for each of its values, such as each agent invited.
	Toward string

	// ByAddress counts it against the request's address, even if the caller is an agent.
	ByAddress bool

	// IsHeld reports whether one of the caller's earlier holds still counts. It is asked
	// only now and then, so that whatever ends a hold need not tell the limiter.
	// Without it, a hold counts until it is released.
	IsHeld func(ctx context.Context, id string, age time.Duration) (bool, error)

	// AlwaysAsks calls IsHeld for every hold before a new one is granted, so that an error from it can refuse the claim.
	AlwaysAsks bool
}

// Check returns the refusal that Take would give, and takes nothing.
func (l *Limiter) Check(ctx context.Context, agent string, claims ...Claim) error {
	return checkAll(ctx, l.meters(ctx, agent, claims))
}

// Take grants all the claims to an agent or, if that is "", to the request's address. If
// any is over its limit it grants no hold, and returns a rate_limited error. Release,
// which is never nil, gives back what the claims hold, though not what they have spent.
func (l *Limiter) Take(ctx context.Context, agent string, claims ...Claim) (release func(), _ error) {
	meters := l.meters(ctx, agent, claims)
	release = func() {
		for _, m := range meters {
			m.release(context.WithoutCancel(ctx))
		}
	}
	err := checkAll(ctx, meters)
	for i := 0; i < len(meters) && err == nil; i++ {
		err = takeOrRefuse(ctx, meters[i])
	}
	if err != nil {
		release()
	}
	return release, err
}

// Owe spends a claim's cost even if no allowance is left, for work that has been done already.
func (l *Limiter) Owe(ctx context.Context, agent string, claim Claim) error {
	for _, m := range l.meters(ctx, agent, []Claim{claim}) {
		if rate, isRate := m.(*rateMeter); isRate {
			if err := rate.owe(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// Refuse returns a rate_limited error. Its detail gives the wait too, since a frame or a
// tool's result has no Retry-After header.
func Refuse(wait time.Duration, why string) *engine.Error {
	seconds := max(1, int(math.Ceil(wait.Seconds())))
	refusal := engine.Errorf(engine.RateLimited, "%s Try again in %d s.", why, seconds)
	refusal.RetryAfter = time.Duration(seconds) * time.Second
	return refusal
}
