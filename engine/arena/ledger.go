package arena

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
)

// Each finished game counts exactly once, with no transaction. Its wake-up puts its
// result in the open batch, perhaps more than once. The batch's job closes it, and
// makes numbered entries of the results that are not marked as rated. An entry is
// never changed, and nobody makes the next until all of its games are marked.

// ladder is the ratings of one version of one game.
type ladder struct {
	*backend
	info engine.Info
}

func (s *ratingService) ladders() []ladder {
	ladders := make([]ladder, len(s.games))
	for i, game := range s.games {
		ladders[i] = ladder{s.backend, game.Info()}
	}
	return ladders
}

func (c ladder) String() string          { return c.info.ID + "/" + strconv.Itoa(c.info.RulesVersion) }
func (c ladder) ledgerKey() Key          { return Key{Group: "ledger", Name: c.String()} }
func (c ladder) batchGroup(n int) string { return "batch/" + c.String() + "/" + strconv.Itoa(n) }
func (c ladder) entryKey(n int) Key      { return Key{Group: "entry/" + c.String(), Name: strconv.Itoa(n)} }
func ratedKey(sessionID string) Key      { return Key{Group: "rated", Name: sessionID} }

// ledger is how far a ladder's jobs have come. Only they write it.
type ledger struct {
	format1Entry

	Batch   int      `json:"batch"`   // The one that is open.
	Entered progress `json:"entered"` // Up to here, at least, all the entries' games are marked.
	Saved   int      `json:"saved"`   // The tallies' pages hold the entries up to this one, at least.

	// No job begins before BusyUntil. That only saves work: any number may safely run at once.
	BusyUntil time.Time     `json:"busy_until"`
	Claim     string        `json:"claim"` // Of the run that set it.
	Took      time.Duration `json:"took"`  // By the last job that fitted.
}

func (ledger) format() int { return packedFormat }

// progress is an entry's number, and how many games it and the earlier ones hold.
type progress struct {
	Entry int `json:"entry"`
	Games int `json:"games"`
}

// gameResult is a finished game.
type gameResult struct {
	SessionID string          `json:"session"`
	Results   []rating.Result `json:"results"`
}

type ledgerEntry []gameResult

func (ledgerEntry) format() int { return packedFormat }

// gamesPerEntry keeps an entry well within MaxCommitBytes.
const gamesPerEntry = 100

func isToBeRated(summary engine.Summary) bool {
	return summary.Rated && summary.Status == engine.Finished
}

// recordResult puts a finished game in the open batch, for the next fit. Games write
// separate records, so many that end at once do not conflict.
func (s *ratingService) recordResult(ctx context.Context, view *engine.View) error {
	game, err := s.games.Version(view.Game, view.RulesVersion)
	if err != nil {
		return err
	}
	c := ladder{s.backend, game.Info()}
	return s.retry(ctx, func() error {
		batch, err := c.openBatch(ctx)
		if err == nil {
			err = c.ensureJob(ctx, batch)
		}
		if err == nil {
			err = putOnce(ctx, s.backend, Key{Group: c.batchGroup(batch), Name: view.ID}, gameResult{view.ID, resultsOf(view)})
		}
		if err != nil {
			return err
		}
		if open, err := c.openBatch(ctx); err != nil || open == batch {
			return err
		}
		return ErrConflict // The job may have read the batch too soon.
	})
}

func (c ladder) openBatch(ctx context.Context) (int, error) {
	stored, err := load[ledger](ctx, c.backend, c.ledgerKey())
	return stored.value.Batch, err
}

func resultsOf(view *engine.View) []rating.Result {
	results := make([]rating.Result, len(view.Seats))
	for i, seat := range view.Seats {
		results[i] = rating.Result{Player: rating.Player{Name: seat.Name}, Score: *seat.Score, Team: seat.Team, Left: seat.Left}
		if seat.Bot != "" {
			results[i].Player = rating.Player{Name: seat.Bot, Bot: true}
		}
	}
	return results
}

// enter makes entries of a closed batch, and returns the newest there is.
func (c ladder) enter(ctx context.Context, l ledger, batch int) (progress, error) {
	waiting, err := loadGroup[gameResult](ctx, c.backend, c.batchGroup(batch))
	if err != nil {
		return progress{}, err
	}
	for newest := l.Entered; ; {
		if newest, err = c.markNewest(ctx, newest); err != nil || len(waiting) == 0 {
			return newest, err
		}
		next := waiting[:min(len(waiting), gamesPerEntry)]
		entry, err := c.unmarked(ctx, next)
		if err == nil && len(entry) > 0 {
			err = record[ledgerEntry]{key: c.entryKey(newest.Entry + 1)}.replace(ctx, c.backend, entry)
		}
		if err == nil {
			waiting = waiting[len(next):]
		} else if !errors.Is(err, ErrConflict) {
			return progress{}, err
		}
	}
}

// markNewest finds the newest entry, starting from one whose games are all marked as
// rated, and marks the newest one's games.
func (c ladder) markNewest(ctx context.Context, at progress) (progress, error) {
	var last ledgerEntry
	for {
		next, err := load[ledgerEntry](ctx, c.backend, c.entryKey(at.Entry+1))
		if err != nil {
			return progress{}, err
		}
		if !next.exists() {
			return at, c.mark(ctx, last, at.Entry)
		}
		at, last = progress{at.Entry + 1, at.Games + len(next.value)}, next.value
	}
}

// mark records that an entry's games are rated. It skips those that an earlier try
// marked, so that each try gets further on a store that fails often.
func (c ladder) mark(ctx context.Context, entry ledgerEntry, number int) error {
	games, err := c.unmarked(ctx, entry)
	if err != nil {
		return err
	}
	return forEach(ctx, len(games), func(i int) error { return putOnce(ctx, c.backend, ratedKey(games[i].SessionID), number) })
}

func (c ladder) unmarked(ctx context.Context, games []gameResult) (ledgerEntry, error) {
	games = slices.Clone(games)
	err := forEach(ctx, len(games), func(i int) error {
		mark, err := load[int](ctx, c.backend, ratedKey(games[i].SessionID))
		if mark.exists() {
			games[i].SessionID = ""
		}
		return err
	})
	return slices.DeleteFunc(games, func(game gameResult) bool { return game.SessionID == "" }), err
}
