package limits

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// mostAccounts bounds the memory that a flood from many addresses can take.
const mostAccounts = 100_000

// memory is the Counters of one process.
type memory struct {
	now func() time.Time

	mu       sync.Mutex
	accounts map[string]*keptAccount
	sweepAt  int // How many accounts there may be before the expired ones are dropped.
}

type keptAccount struct {
	Account
	expires time.Time
}

func (m *memory) Read(_ context.Context, key string) (Account, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if kept := m.accounts[key]; kept != nil {
		return Account{SpentUntil: kept.SpentUntil, Holds: slices.Clone(kept.Holds)}, nil
	}
	return Account{}, nil
}

func (m *memory) Spend(_ context.Context, key string, spending Spending) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept := m.open(key)
	if kept.SpentUntil.After(spending.Ceiling) {
		return false, nil
	}
	if kept.SpentUntil.Before(spending.Now) {
		kept.SpentUntil = spending.Now
	}
	kept.SpentUntil = kept.SpentUntil.Add(spending.Cost)
	kept.expires = kept.SpentUntil
	return true, nil
}

func (m *memory) Hold(_ context.Context, key string, hold Hold, most int, expires time.Time) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept := m.open(key)
	if len(kept.Holds) >= most {
		return false, nil
	}
	if !slices.Contains(kept.Holds, hold) {
		kept.Holds = append(kept.Holds, hold)
	}
	kept.expires = expires
	return true, nil
}

func (m *memory) Release(_ context.Context, key string, holds []Hold) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if kept := m.accounts[key]; kept != nil {
		if kept.Holds = slices.DeleteFunc(kept.Holds, func(hold Hold) bool { return slices.Contains(holds, hold) }); len(kept.Holds) == 0 {
			delete(m.accounts, key)
		}
	}
	return nil
}

// open returns an account, which it makes if it is new. The caller holds mu.
func (m *memory) open(key string) *keptAccount {
	if m.accounts[key] == nil {
		if len(m.accounts) >= m.sweepAt {
			m.sweep()
		}
		m.accounts[key] = new(keptAccount)
	}
	return m.accounts[key]
}

// sweep drops the expired accounts and then, if it must, others at random.
func (m *memory) sweep() {
	now := m.now()
	maps.DeleteFunc(m.accounts, func(_ string, kept *keptAccount) bool { return kept.expires.Before(now) })
	maps.DeleteFunc(m.accounts, func(string, *keptAccount) bool { return len(m.accounts) > mostAccounts*9/10 })
	m.sweepAt = min(max(2*len(m.accounts), 1000), mostAccounts)
}
