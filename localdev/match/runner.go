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
	deals     map[int][]outcome // The closed deals, by number.
	open      map[int][]*played // The finished games of the other deals, by number and rotation.
	finished  int               // How many games are finished.
	spent     int               // Tokens, over every run, unfinished games included.
	costliest int               // The most tokens that a deal took.

	underWay  int           // How many deals have budget reserved.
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
	return m.finish(err)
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
	m.reportProgress()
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
		if len(rotations) > 0 && !m.reserveBudget(ctx) {
			stopped = ctx.Err()
			break
		}
		if len(rotations) == 0 { // An earlier run was killed as it closed this deal.
			games.Go(func() error { return m.closeDeal(d) })
		}
		for _, rotation := range rotations {
			games.Go(func() error { return m.playAndSave(ctx, d, rotation) })
		}
	}
	return cmp.Or(games.Wait(), stopped)
}

// unplayed returns the rotations of a deal that have no finished game, and whether the
// deal is closed.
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

// playAndSave plays and saves one rotation of a deal, and closes the deal if that was its last.
func (m *runner) playAndSave(ctx context.Context, d deal, rotation int) error {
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
	m.addOpenGame(d.number, rotation, game)
	isLast := !slices.Contains(m.open[d.number], nil)
	m.reportProgress()
	m.mu.Unlock()
	if !isLast {
		return nil
	}
	defer m.releaseBudget()
	return m.closeDeal(d)
}

// addOpenGame keeps a finished game until its deal closes. The caller holds mu, once play
// has begun.
func (m *runner) addOpenGame(number, rotation int, game *played) {
	if m.open[number] == nil {
		m.open[number] = make([]*played, len(m.Players))
	}
	m.open[number][rotation] = game
	if number <= m.Deals {
		m.finished++
	}
}

func (m *runner) reportProgress() {
	if m.Progress != nil {
		m.Progress(m.finished, m.Deals*len(m.Players))
	}
}

// closeDeal completes the records of a deal whose games are all finished, and saves it.
// Only now do they get the seed, since nobody has those dice still to play.
func (m *runner) closeDeal(d deal) error {
	m.mu.Lock()
	games := m.open[d.number]
	m.mu.Unlock()
	var outcomes []outcome
	for _, game := range games {
		game.Record.Session.Seed = &d.seed
		nameSeats(game.Record, game.Outcome, m.field())
		if err := m.analyzeGame(d, game); err != nil {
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

// finish works out the result and saves it, and returns it with the error that stopped
// play. It counts deals only up to the first gap, since those that end first tend to be
// short.
func (m *runner) finish(stopped error) (*Result, error) {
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
		result.Stopped = stoppedByError
	case len(deals) < m.Deals:
		result.Stopped = stoppedByBudget
	}
	if m.Out == "" {
		result.Seed = m.Seed
	}
	return result, errors.Join(stopped, m.folder.saveResult(result))
}
