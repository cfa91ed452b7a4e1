package match

import (
	"context"
	"errors"
)

// reserveBudget waits until MaxTokens has room for another deal, and reports false if it
// never will, or ctx ends. Each deal under way is reckoned to cost as much as the
// costliest so far, so the first is played alone to learn that.
func (m *runner) reserveBudget(ctx context.Context) bool {
	for ctx.Err() == nil {
		m.mu.Lock()
		alone := m.underWay == 0
		knowsCost := len(m.deals) > 0
		hasRoom := m.spent < m.MaxTokens && m.spent+(m.underWay+1)*m.costliest <= m.MaxTokens
		fits := m.MaxTokens == 0 || ((alone || knowsCost) && hasRoom)
		if fits {
			m.underWay++
		}
		m.mu.Unlock()
		if fits || alone {
			return fits
		}
		select {
		case <-ctx.Done():
		case <-m.dealEnded:
		}
	}
	return false
}

// releaseBudget gives back what reserveBudget set aside for a deal, which has now ended.
func (m *runner) releaseBudget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.underWay--
	select {
	case m.dealEnded <- struct{}{}:
	default:
	}
}

// tokenMeter returns one player's Spend function, which adds its tokens to the total and
// saves that. Under MaxTokens it returns an error if the endpoint counts none.
func (m *runner) tokenMeter() func(tokens int) error {
	hasCounted := false
	return func(tokens int) error {
		m.mu.Lock()
		defer m.mu.Unlock()
		if hasCounted = hasCounted || tokens > 0; !hasCounted && m.MaxTokens > 0 {
			return errors.New("its endpoint does not count tokens, so --max-tokens cannot be kept to")
		}
		m.spent += tokens
		return m.folder.saveSpent(m.spent)
	}
}
