package limits

import (
	"context"
	"time"
)

// rateMeter is a token bucket kept as one time, as in the generic cell rate algorithm.
// The whole figure may be used at once, and comes back evenly over its period.
type rateMeter struct {
	allowance
	cost    int
	wasIdle bool
}

// longestDebt keeps a cost far over the figure from overflowing, or from barring a caller for good.
const longestDebt = 7 * day

// timeOf returns how long the allowance takes to recover from a cost.
func (m *rateMeter) timeOf(cost int) time.Duration {
	return time.Duration(min(float64(m.period)*float64(cost)/float64(m.count), float64(longestDebt)))
}

// ceiling is the latest SpentUntil that leaves some allowance.
func (m *rateMeter) ceiling(now time.Time) time.Time { return now.Add(m.period - m.timeOf(1)) }

func (m *rateMeter) check(ctx context.Context) error {
	account, err := m.limiter.counters.Read(ctx, m.key)
	if err != nil {
		return err
	}
	now := m.limiter.now()
	if wait := account.SpentUntil.Sub(m.ceiling(now)); wait > 0 {
		return m.refuse(wait)
	}
	m.wasIdle = account.SpentUntil.Before(now)
	return nil
}

func (m *rateMeter) take(ctx context.Context) (bool, error) {
	now := m.limiter.now()
	return m.limiter.counters.Spend(ctx, m.key, Spending{Now: now, Ceiling: m.ceiling(now), Cost: m.timeOf(m.cost), WasIdle: m.wasIdle})
}

func (m *rateMeter) owe(ctx context.Context) error {
	now := m.limiter.now()
	_, err := m.limiter.counters.Spend(ctx, m.key, Spending{Now: now, Ceiling: now.Add(longestDebt), Cost: m.timeOf(m.cost)})
	return err
}

func (*rateMeter) release(context.Context) {}
