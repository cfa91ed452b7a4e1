package limits

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// holdLife is how long an account lasts after its newest hold.
	holdLife = 30 * day

	// recountGap spaces out the recounts of an account that stays full.
	recountGap = 2 * time.Second

	// fewHolds are not worth a recount unless they fill the account.
	fewHolds = 16

	checksAtOnce = 16
)

// holdMeter counts the things that a caller has at once.
type holdMeter struct {
	allowance
	claim Claim

	isHeldAlready bool
	taken         []Hold
}

func (m *holdMeter) check(ctx context.Context) error {
	account, err := m.limiter.counters.Read(ctx, m.key)
	if err != nil {
		return err
	}
	holds := account.Holds
	if m.isHeldAlready = slices.ContainsFunc(holds, func(hold Hold) bool { return hold.ID == m.claim.ID }); m.isHeldAlready {
		return nil
	}
	count := len(holds)
	switch {
	case m.claim.IsHeld == nil:
	case m.claim.AlwaysAsks:
		count, err = m.recount(ctx, holds)
	case count >= m.count:
		count, err = m.recountIfDue(ctx, holds)
	case count > fewHolds && mathrand.N(count) < 2: // That keeps the account small, for two checks a request.
		count, err = m.recount(ctx, holds)
	}
	if err == nil && count >= m.count {
		err = m.refuse(recountGap)
	}
	return err
}

// recountIfDue recounts a full account, at most once in each recountGap, so that a flood
// of requests does not make a recount each.
func (m *holdMeter) recountIfDue(ctx context.Context, holds []Hold) (count int, _ error) {
	key, now := m.key+"#full", m.limiter.now()
	lastFull, err := m.limiter.counters.Read(ctx, key)
	if err != nil || lastFull.SpentUntil.After(now) {
		return len(holds), err
	}
	if count, err = m.recount(ctx, holds); err == nil && count >= m.count {
		_, err = m.limiter.counters.Spend(ctx, key, Spending{Now: now, Ceiling: now, Cost: recountGap, WasIdle: true})
	}
	return count, err
}

// recount releases the holds that have ended, and any that racing requests took twice, and
// returns how many are left.
func (m *holdMeter) recount(ctx context.Context, holds []Hold) (int, error) {
	slices.SortFunc(holds, func(a, b Hold) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.Since, a.Since)) })
	isHeld, err := m.askIsHeld(ctx, holds)
	if err != nil {
		return 0, err
	}
	var ended []Hold
	for i, hold := range holds {
		if !isHeld[i] {
			ended = append(ended, hold)
		}
	}
	if len(ended) == 0 {
		return len(holds), nil
	}
	return len(holds) - len(ended), m.limiter.counters.Release(ctx, m.key, ended)
}

// askIsHeld calls the claim's IsHeld for each of some sorted holds, several at once.
// A hold with the same id as the one before it is not asked about, and is not held.
func (m *holdMeter) askIsHeld(ctx context.Context, holds []Hold) ([]bool, error) {
	isHeld, now := make([]bool, len(holds)), m.limiter.now()
	check := func(i int) (err error) {
		if i == 0 || holds[i].ID != holds[i-1].ID {
			isHeld[i], err = m.claim.IsHeld(ctx, holds[i].ID, now.Sub(time.Unix(holds[i].Since, 0)))
		}
		return err
	}
	var checkers errgroup.Group
	for first := range min(checksAtOnce, len(holds)) {
		checkers.Go(func() (err error) {
			defer func() { // IsHeld may run a game's code, and no request's handler would catch this.
				if fault := recover(); fault != nil {
					err = fmt.Errorf("checking a hold panicked: %v", fault)
				}
			}()
			for i := first; i < len(holds) && err == nil; i += checksAtOnce {
				err = check(i)
			}
			return err
		})
	}
	return isHeld, checkers.Wait()
}

func (m *holdMeter) take(ctx context.Context) (bool, error) {
	if m.isHeldAlready {
		return true, nil
	}
	now := m.limiter.now()
	hold := Hold{ID: m.claim.ID, Since: now.Unix()}
	if hold.ID == "" {
		hold.ID = rand.Text()[:10]
	}
	isTaken, err := m.limiter.counters.Hold(ctx, m.key, hold, m.count, now.Add(holdLife))
	if isTaken {
		m.taken = []Hold{hold}
	}
	return isTaken, err
}

func (m *holdMeter) release(ctx context.Context) {
	if len(m.taken) > 0 {
		_ = m.limiter.counters.Release(ctx, m.key, m.taken) // A recount will find it.
		m.taken = nil
	}
}
