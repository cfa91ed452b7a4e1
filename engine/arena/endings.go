package arena

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// The index orders listings by their creation. So a listed game that finishes gets a
// second listing, created at its end, under an id and a game that no session can have.
// It holds nothing else. A game that ends as it begins needs none, and one that
// finished under an earlier release has none: each stands at its creation.
const (
	endingPrefix      = "0e"
	endingsGamePrefix = "~ended-"
)

// Ending is a finished game, and its place in the order of ending.
type Ending struct {
	engine.Summary
	At time.Time
}

// endingOf returns a session's second listing, and whether it needs one.
func endingOf(session *engine.Session) (Listing, bool) {
	if session.Status() != engine.Finished {
		return Listing{}, false
	}
	view := session.View(engine.Spectator)
	return Listing{
		ID: endingPrefix + view.ID, Game: endingsGamePrefix + view.Game, Status: string(view.Status),
		CreatedAt: view.EndedAt.Time, Listed: true, Summary: []byte("{}"),
	}, view.Listed && view.EndedAt.After(view.CreatedAt.Time)
}

// listEnding stores a finished session's second listing. It can be repeated, and must
// be done before the session's wake-up is retired.
func (s *listService) listEnding(ctx context.Context, session *engine.Session) error {
	ending, isNeeded := endingOf(session)
	if !isNeeded {
		return nil
	}
	if _, err := s.store.Listing(ctx, ending.ID); !errors.Is(err, ErrNotFound) {
		return err
	}
	// Open requires a wake-up, which Retire removes at once. It fires only after a crash between the two.
	if err := s.store.Open(ctx, ending, s.now().Add(orphanLife)); err != nil {
		return err
	}
	return s.store.Retire(ctx, ending)
}

func (s *listService) wakeEnding(ctx context.Context, alarm Alarm) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	ending, err := s.store.Listing(ctx, alarm.SessionID)
	if err == nil {
		err = s.store.Retire(ctx, ending)
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrConflict) {
		return nil
	}
	return err
}

// Endings returns the listed sessions of a game, or of every game, that have finished,
// the latest to end first, and the cursor of the next page, or "" if this is the last.
func (s *listService) Endings(ctx context.Context, gameID, cursor string, limit int) ([]Ending, string, error) {
	games, err := s.gamesMatching(gameID)
	if err != nil {
		return nil, "", err
	}
	listings, next, err := s.listings(ctx, s.listByEnding, Filter{Games: games, Statuses: []string{string(engine.Finished)}}, cursor, limit)
	if err != nil {
		return nil, "", err
	}
	listings = slices.DeleteFunc(listings, func(listing Listing) bool { return listing.Summary == nil })
	endings := make([]Ending, len(listings))
	for i, listing := range listings {
		endings[i].At = listing.CreatedAt
		if endings[i].Summary, err = engine.DecodeSummary(listing.Summary); err != nil {
			return nil, "", s.unreadable(ctx, listing.ID, err)
		}
	}
	return endings, next, nil
}

// listByEnding returns sessions' listings, each with its place as its CreatedAt.
// One that is not to be shown has no summary.
func (s *listService) listByEnding(ctx context.Context, filter Filter) ([]Listing, error) {
	page, err := s.listEndings(ctx, filter)
	if err != nil {
		return nil, err
	}
	if page, err = s.mergeSessions(ctx, filter, page); err != nil {
		return nil, err
	}
	shown := min(len(page), filter.Limit-1) // Any more only tell that there is a next page.
	return page, forEach(ctx, shown, func(i int) error {
		if page[i].Summary != nil {
			return nil
		}
		own, err := s.store.Listing(ctx, page[i].ID)
		if errors.Is(err, ErrNotFound) { // It has been taken down.
			return nil
		}
		if own.Status == string(engine.Finished) {
			page[i].Summary = own.Summary
		}
		return err
	})
}

// listEndings returns second listings under their sessions' ids, with no summary.
func (s *listService) listEndings(ctx context.Context, filter Filter) ([]Listing, error) {
	filter.Games = slices.Clone(filter.Games)
	for i := range filter.Games {
		filter.Games[i] = endingsGamePrefix + filter.Games[i]
	}
	filter.Before.ID = endingPrefix + filter.Before.ID
	endings, err := s.store.List(ctx, filter)
	for i, ending := range endings {
		endings[i] = Listing{ID: strings.TrimPrefix(ending.ID, endingPrefix), CreatedAt: ending.CreatedAt}
	}
	return endings, err
}

// mergeSessions adds the sessions that have no second listing. It reads back only as
// far as the page reaches, so it passes over no more than were live at the cursor.
func (s *listService) mergeSessions(ctx context.Context, filter Filter, page []Listing) ([]Listing, error) {
	isFirstPage := filter.Before.CreatedAt.IsZero()
	for {
		sessions, err := s.store.List(ctx, filter)
		if err != nil {
			return nil, err
		}
		for _, session := range sessions {
			if len(page) >= filter.Limit && newerFirst(session, page[filter.Limit-1]) > 0 {
				return page, nil
			}
			filter.Before = Position{session.CreatedAt, session.ID}
			if at := slices.IndexFunc(page, func(ending Listing) bool { return ending.ID == session.ID }); at >= 0 {
				page[at].Summary = session.Summary
				continue
			}
			if !isFirstPage {
				if _, err := s.store.Listing(ctx, endingPrefix+session.ID); err == nil {
					continue // It ended late enough for an earlier page.
				} else if !errors.Is(err, ErrNotFound) {
					return nil, err
				}
			}
			at, _ := slices.BinarySearchFunc(page, session, newerFirst)
			page = slices.Insert(page, at, session)
		}
		if len(sessions) < filter.Limit {
			return page, nil
		}
	}
}

func newerFirst(a, b Listing) int {
	return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), strings.Compare(b.ID, a.ID))
}
