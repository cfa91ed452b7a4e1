package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// runner is one run of a Config, whether that is a match or an exam.
type runner struct {
	Config
	host     *host
	folder   *folder // Nil unless the match is kept.
	entrants []*entrant

	mu        sync.Mutex
	deals     map[int][]outcome // The finished ones, by number.
	open      map[int][]*played // The others' games, by number and rotation.
	finished  int               // Games.
	spent     int               // Tokens, over every run, unfinished games included.
	costliest int               // The most tokens that a deal took.

	underWay  int           // Deals.
	dealEnded chan struct{} // Holds a value once underWay has fallen.
}

// Run plays a match or an exam, or what is left of the one in config.Out. If play is cut
// short, it returns the result of the whole deals so far, if any, with the error.
func Run(ctx context.Context, config Config) (*Result, error) {
	m, err := newRunner(ctx, config)
	if err != nil {
		return nil, err
	}
	defer m.close()
	if m.Out != "" {
		if m.folder, err = lockFolder(m.Out, m.kind()); err != nil {
			return nil, err
		}
		if err := m.resume(m.folder); err != nil {
			return nil, err
		}
	}
	if err := m.seatPlayers(); err != nil {
		return nil, err
	}
	m.Seed = cmp.Or(m.Seed, newSeed())
	if err := m.folder.begin(m.settings(), m.Seed); err != nil {
		return nil, err
	}
	if err = m.play(ctx); err != nil && ctx.Err() != nil {
		err = fmt.Errorf("the %s was interrupted", m.kind().name)
	}
	return m.conclude(err)
}

func newRunner(ctx context.Context, config Config) (_ *runner, err error) {
	m := &runner{Config: config, deals: map[int][]outcome{}, open: map[int][]*played{}, dealEnded: make(chan struct{}, 1)}
	if err := m.settle(); err != nil {
		return nil, err
	}
	m.host, err = openHost(ctx, &m.Config)
	return m, err
}

func (m *runner) close() {
	m.host.close()
	m.folder.unlock()
}

// play starts the deals in order, and each of a deal's games as a place comes free.
func (m *runner) play(ctx context.Context) error {
	m.report()
	games, ctx := errgroup.WithContext(ctx)
	games.SetLimit(m.Parallel)
	var stopped error
	dealOf := m.dealer()
	for number := 1; number <= m.Deals; number++ {
		rotations, isOver := m.unplayed(number)
		if isOver {
			continue
		}
		d := dealOf(number)
		if len(rotations) > 0 && !m.admit(ctx) {
			stopped = ctx.Err()
			break
		}
		if len(rotations) == 0 { // An earlier run was killed as it closed this deal.
			games.Go(func() error { return m.closeDeal(d) })
		}
		for _, rotation := range rotations {
			games.Go(func() error { return m.playAndKeep(ctx, d, rotation) })
		}
	}
	return cmp.Or(games.Wait(), stopped)
}

func (m *runner) unplayed(number int) (rotations []int, isOver bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for rotation := range m.Players {
		if games := m.open[number]; games == nil || games[rotation] == nil {
			rotations = append(rotations, rotation)
		}
	}
	return rotations, m.deals[number] != nil
}

// admit waits until the budget has room for another deal, or never will. It sets
// aside the cost of the costliest deal for each, and plays one alone to learn that.
func (m *runner) admit(ctx context.Context) bool {
	for ctx.Err() == nil {
		m.mu.Lock()
		alone := m.underWay == 0
		fits := m.MaxTokens == 0 ||
			((alone || len(m.deals) > 0) && m.spent < m.MaxTokens && m.spent+(m.underWay+1)*m.costliest <= m.MaxTokens)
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

// meter returns what counts one player's tokens.
func (m *runner) meter() func(tokens int) error {
	counts := false
	return func(tokens int) error {
		m.mu.Lock()
		defer m.mu.Unlock()
		if counts = counts || tokens > 0; !counts && m.MaxTokens > 0 {
			return errors.New("its endpoint does not count tokens, so --max-tokens cannot be kept to")
		}
		m.spent += tokens
		return m.folder.saveSpent(m.spent)
	}
}

func (m *runner) playAndKeep(ctx context.Context, d deal, rotation int) error {
	game, err := m.playGame(ctx, d, rotation)
	for game == nil && err == nil {
		game, err = m.playGame(ctx, d, rotation)
	}
	if err != nil {
		return err
	}
	if err := m.folder.saveGame(d.number, rotation, game); err != nil {
		return err
	}
	m.mu.Lock()
	m.hold(d.number, rotation, game)
	isLast := !slices.Contains(m.open[d.number], nil)
	m.report()
	m.mu.Unlock()
	if !isLast {
		return nil
	}
	err = m.closeDeal(d)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.underWay--
	select {
	case m.dealEnded <- struct{}{}:
	default:
	}
	return err
}

func (m *runner) hold(number, rotation int, game *played) {
	if m.open[number] == nil {
		m.open[number] = make([]*played, len(m.Players))
	}
	m.open[number][rotation] = game
	if number <= m.Deals {
		m.finished++
	}
}

func (m *runner) report() {
	if m.Progress != nil {
		m.Progress(m.finished, m.Deals*len(m.Players))
	}
}

// closeDeal lets a deal's seed out, now that nobody has it still to play.
func (m *runner) closeDeal(d deal) error {
	m.mu.Lock()
	games := m.open[d.number]
	m.mu.Unlock()
	var outcomes []outcome
	for _, game := range games {
		game.Record.Session.Seed = &d.seed
		name(game.Record, game.Outcome, m.field())
		if err := m.study(d, game); err != nil {
			return err
		}
		outcomes = append(outcomes, game.Outcome)
	}
	if err := m.folder.saveDeal(d.number, games, outcomes); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.open, d.number)
	m.deals[d.number], m.costliest = outcomes, max(m.costliest, tokensOf(outcomes))
	return nil
}

// conclude counts deals only up to the first gap, since those that end first tend to be short.
func (m *runner) conclude(stopped error) (*Result, error) {
	var deals [][]outcome
	for number := 1; number <= m.Deals && m.deals[number] != nil; number++ {
		deals = append(deals, m.deals[number])
	}
	if stopped != nil && m.Out != "" {
		stopped = fmt.Errorf("%w\nThe finished games are kept, and the same command resumes it", stopped)
	}
	if len(deals) == 0 {
		return nil, cmp.Or(stopped, fmt.Errorf("%d tokens are already spent, so --max-tokens leaves no room for a %s", m.spent, m.kind().deal))
	}
	result := summarize(&m.Config, deals)
	result.RulesVersion, result.TokensSpent = m.host.game.RulesVersion, m.spent
	switch {
	case stopped != nil:
		result.Stopped = "cut_short"
	case len(deals) < m.Deals:
		result.Stopped = "max_tokens"
	}
	if m.Out == "" {
		result.Seed = m.Seed
	}
	return result, errors.Join(stopped, m.folder.saveResult(result))
}
