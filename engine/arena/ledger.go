package arena

import (
	"context"
	"fmt"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/rating"
)

// Each finished game counts exactly once, with no transaction. A game is first
// made the ledger's numbered entry. Then anyone may post that entry: add it to
// each tally that has not seen its number, and last of all mark its session as
// rated. Nobody makes the next entry until this one is posted.

// contest is one version of one game, which has ratings of its own.
type contest struct {
	game         string
	rulesVersion int
}

func contestOf(game engine.Game) contest {
	info := game.Info()
	return contest{info.ID, info.RulesVersion}
}

func (c contest) String() string     { return c.game + "/" + strconv.Itoa(c.rulesVersion) }
func (c contest) ledgerKey() Key     { return Key{Group: "ledger", Name: c.String()} }
func (c contest) boardKey() Key      { return Key{Group: "board", Name: c.String()} }
func (c contest) tallyGroup() string { return "tally/" + c.String() }

func (c contest) tallyKey(t rating.Tally) Key {
	return Key{Group: c.tallyGroup(), Name: fmt.Sprintf("%s/%t/%s/%t", t.A.Name, t.A.Bot, t.B.Name, t.B.Bot)}
}

func ratedKey(sessionID string) Key { return Key{Group: "rated", Name: sessionID} }

type ledgerEntry struct {
	Number    int             `json:"number"`
	SessionID string          `json:"session"`
	Results   []rating.Result `json:"results"`
}

type tallyRecord struct {
	rating.Tally
	Entry int `json:"entry"` // The newest that has been added.
}

func isToBeRated(summary engine.Summary) bool {
	return summary.Rated && summary.Status == engine.Finished
}

// rate counts a finished game unless it has been, and brings the leaderboard up to date.
func (a *Arena) rate(ctx context.Context, view *engine.View) error {
	game, err := a.games.Version(view.Game, view.RulesVersion)
	if err != nil {
		return err
	}
	c, posted := contestOf(game), 0
	err = a.retry(ctx, func() error {
		ledger, err := load[ledgerEntry](ctx, a, c.ledgerKey())
		if err == nil && ledger.exists() {
			err = a.post(ctx, c, ledger.value)
		}
		if err != nil {
			return err
		}
		posted = ledger.value.Number
		if mark, err := load[int](ctx, a, ratedKey(view.ID)); err != nil || mark.exists() {
			return err
		}
		entry := ledgerEntry{Number: posted + 1, SessionID: view.ID, Results: resultsOf(view)}
		if err := ledger.replace(ctx, a, entry); err != nil {
			return err
		}
		posted = entry.Number
		return a.post(ctx, c, entry)
	})
	if err != nil {
		return err
	}
	return a.refit(ctx, game, posted)
}

func (a *Arena) post(ctx context.Context, c contest, entry ledgerEntry) error {
	mark, err := load[int](ctx, a, ratedKey(entry.SessionID))
	if err != nil || mark.exists() {
		return err
	}
	for _, addition := range rating.Tallies(entry.Results) {
		tally, err := load[tallyRecord](ctx, a, c.tallyKey(addition))
		if err == nil && tally.value.Entry < entry.Number {
			err = tally.replace(ctx, a, tallyRecord{Tally: tally.value.Plus(addition), Entry: entry.Number})
		}
		if err != nil {
			return err
		}
	}
	return mark.replace(ctx, a, entry.Number)
}

func resultsOf(view *engine.View) []rating.Result {
	results := make([]rating.Result, len(view.Seats))
	for i, seat := range view.Seats {
		results[i] = rating.Result{Player: rating.Player{Name: seat.Name}, Score: *seat.Score, Team: seat.Team}
		if seat.Bot != "" {
			results[i].Player = rating.Player{Name: seat.Bot, Bot: true}
		}
	}
	return results
}

func (a *Arena) tallies(ctx context.Context, c contest) (tallies []rating.Tally, _ error) {
	ctx, cancel := context.WithTimeout(ctx, 10*storeTimeout) // It may take many pages.
	defer cancel()
	records, err := a.store.Group(ctx, c.tallyGroup())
	if err != nil {
		return nil, a.unavailable(ctx, err)
	}
	for _, stored := range records {
		tally, err := decodeRecord[tallyRecord](ctx, a, Key{Group: c.tallyGroup()}, stored)
		if err != nil {
			return nil, err
		}
		tallies = append(tallies, tally.value.Tally)
	}
	return tallies, nil
}
