package arena

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// listService reads and writes the index of sessions.
type listService struct {
	*backend
}

// Query asks for a page of listed sessions. An empty field matches everything.
type Query struct {
	Status engine.Status
	Game   string
	Agent  string
	Cursor string
	Limit  int
}

var allStatuses = []string{string(engine.Waiting), string(engine.Active), string(engine.Finished), string(engine.Cancelled)}

// List returns summaries, newest first, and the cursor of the next page, or ""
// if this is the last.
func (s *listService) List(ctx context.Context, query Query) ([]engine.Summary, string, error) {
	filter := Filter{Agent: strings.ToLower(query.Agent)}
	if query.Agent != "" && !isAgentName(query.Agent) {
		return []engine.Summary{}, "", nil
	}
	var err error
	if filter.Games, err = s.gamesMatching(query.Game); err != nil {
		return nil, "", err
	}
	if filter.Statuses, err = statusesMatching(query.Status); err != nil {
		return nil, "", err
	}
	summaries, next, err := s.list(ctx, filter, query.Cursor, query.Limit)
	// Anyone can invite an agent, so an invitation is no part of its history.
	return withoutInvitations(summaries, query.Agent), next, err
}

func (s *listService) gamesMatching(id string) ([]string, error) {
	if id == "" {
		return s.games.IDs(), nil
	}
	_, err := s.games.Find(id)
	return []string{id}, err
}

func statusesMatching(status engine.Status) ([]string, error) {
	if status == "" {
		return allStatuses, nil
	}
	if !slices.Contains(allStatuses, string(status)) {
		return nil, engine.Errorf(engine.Invalid, `"status" must be one of %s, not %s.`, strings.Join(allStatuses, ", "), engine.Quote(string(status)))
	}
	return []string{string(status)}, nil
}

func withoutInvitations(summaries []engine.Summary, agent string) []engine.Summary {
	return slices.DeleteFunc(summaries, func(summary engine.Summary) bool { return summary.Invites(agent) })
}

func (s *listService) list(ctx context.Context, filter Filter, cursor string, limit int) ([]engine.Summary, string, error) {
	listings, next, err := s.listings(ctx, s.store.List, filter, cursor, limit)
	if err != nil {
		return nil, "", err
	}
	summaries := make([]engine.Summary, len(listings))
	for i, listing := range listings {
		if summaries[i], err = engine.DecodeSummary(listing.Summary); err != nil {
			return nil, "", s.unreadable(ctx, listing.ID, err)
		}
	}
	return summaries, next, nil
}

// lister is Index.List, or another order of the same listings.
type lister func(context.Context, Filter) ([]Listing, error)

func (s *listService) listings(ctx context.Context, list lister, filter Filter, cursor string, limit int) ([]Listing, string, error) {
	var err error
	if filter.Before, err = parseCursor(cursor); err != nil {
		return nil, "", err
	}
	filter.Limit = limit + 1 // One more tells whether there is a next page.
	readCtx, cancel := reading(ctx)
	defer cancel()
	listings, err := list(readCtx, filter)
	if err != nil {
		return nil, "", s.unavailable(ctx, err)
	}
	if len(listings) > limit {
		return listings[:limit], cursorAt(listings[limit-1]), nil
	}
	return listings, "", nil
}

// tablesOf returns a filter for the tables that an agent sits at or is invited to, unlisted ones too.
func (s *listService) tablesOf(agent string, statuses ...engine.Status) Filter {
	filter := Filter{Games: s.games.IDs(), Agent: strings.ToLower(agent), Unlisted: true}
	for _, status := range statuses {
		filter.Statuses = append(filter.Statuses, string(status))
	}
	return filter
}
