package arena

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/internal/league"
	"github.com/parlor/parlor/engine/tournament"
)

// A tournament's listing stands among the sessions', under an id and a game that none can have.
const (
	tournamentPrefix = "0t"
	tournamentsGame  = "~tournament"
)

// tournamentListKey returns the name under which a tournament's tables are listed, as an
// agent's are under its own. No agent can have such a name.
func tournamentListKey(id string) string { return "~" + id }

// List returns tournaments, newest first, and the cursor of the next page, or ""
// if this is the last. They have one of the statuses, of which "" matches them all.
func (t Tournaments) List(ctx context.Context, cursor string, limit int, statuses ...engine.Status) ([]tournament.Overview, string, error) {
	filter := Filter{Games: []string{tournamentsGame}}
	for _, status := range statuses {
		matching, err := statusesMatching(status)
		if err != nil {
			return nil, "", err
		}
		filter.Statuses = append(filter.Statuses, matching...)
	}
	listings, next, err := t.lists.listings(ctx, t.store.List, filter, cursor, limit)
	if err != nil {
		return nil, "", err
	}
	overviews := make([]tournament.Overview, len(listings))
	for i, listing := range listings {
		opened, err := decodeRecord[tournament.Overview](ctx, t.backend, tournamentKey(listing.ID), Record{Value: listing.Summary, Version: 1})
		if err != nil {
			return nil, "", err
		}
		overviews[i] = opened.value
	}
	return overviews, next, nil
}

func tournamentListing(l *league.League) Listing {
	summary, _ := json.Marshal(envelope[tournament.Overview]{Format: recordFormat, Value: l.Overview}) // It is plain data.
	listing := Listing{
		ID: tournamentPrefix + l.ID, Game: tournamentsGame, Status: string(l.Status), CreatedAt: l.CreatedAt.Time,
		Seq: l.Round, Listed: true, Summary: summary,
	}
	if l.Status.Ended() {
		listing.Seq++
	}
	return listing
}

// announce lists a new tournament, and sets its first wake-up.
func (t Tournaments) announce(ctx context.Context, l *league.League) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	listing := tournamentListing(l)
	if err := t.store.Open(ctx, listing, l.StartsAt.Time); err != nil {
		return t.unavailable(ctx, err)
	}
	t.setAlarm(ctx, Alarm{SessionID: listing.ID, At: l.StartsAt.Time})
	return nil
}

func (t Tournaments) relist(ctx context.Context, l *league.League) error {
	write := t.store.Update
	if l.Status.Ended() {
		write = t.store.Retire
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := write(ctx, tournamentListing(l)); err != nil && !errors.Is(err, ErrConflict) {
		return t.unavailable(ctx, err)
	}
	return nil
}
