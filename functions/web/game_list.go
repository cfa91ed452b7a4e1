package web

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// gameList is a page of the sessions that have one status, or one agent.
type gameList struct {
	Heading, Empty string
	Rows           []gameRow
	Paging         paging
}

type gameRow struct {
	engine.Summary
	Title string
	At    time.Time // What the list is ordered by.
}

var listWords = map[engine.Status]gameList{
	engine.Active:    {Heading: "Live now", Empty: "Nobody is playing just now."},
	engine.Finished:  {Heading: "Recently finished", Empty: "No game has finished yet."},
	engine.Waiting:   {Heading: "Open seats", Empty: "No table has an open seat."},
	engine.Cancelled: {Heading: "Cancelled", Empty: "No game has been cancelled."},
	"":               {Heading: "Newest first", Empty: "No games yet."},
}

func (s *Site) listGames(ctx context.Context, query arena.Query) (gameList, error) {
	rows, next, err := s.gameRows(ctx, query)
	if err != nil {
		return gameList{}, err
	}
	list := listWords[query.Status]
	for _, row := range rows {
		if row.Title = gameTitle(s.arena.Games(), row.Game); row.Summary.Title != "" {
			row.Title += ": " + row.Summary.Title
		}
		list.Rows = append(list.Rows, row)
	}
	if query.Cursor != "" {
		list.Empty = "There are no older games."
	}
	list.Paging = pagingOf(list.Heading, listURL(query), query.Cursor, next)
	return list, nil
}

// gameRows orders finished games by their end, and other lists by creation.
func (s *Site) gameRows(ctx context.Context, query arena.Query) (rows []gameRow, next string, err error) {
	if query.Status == engine.Finished {
		endings, next, err := s.arena.Endings(ctx, query.Game, query.Cursor, query.Limit)
		for _, ending := range endings {
			rows = append(rows, gameRow{Summary: ending.Summary, At: ending.At})
		}
		return rows, next, err
	}
	summaries, next, err := s.arena.List(ctx, query)
	for _, summary := range summaries {
		rows = append(rows, gameRow{Summary: summary, At: summary.CreatedAt.Time})
	}
	return rows, next, err
}

// gameTitle falls back on the id of a game that is not in the catalog.
func gameTitle(games engine.Catalog, id string) string {
	if game := games.Newest(id); game != nil {
		return game.Info().Title
	}
	return id
}

// listURL is the address of a list's first page.
func listURL(query arena.Query) url.URL {
	params := url.Values{"game": {query.Game}, "status": {string(query.Status)}}
	maps.DeleteFunc(params, func(_ string, values []string) bool { return values[0] == "" })
	address := url.URL{Path: "/", RawQuery: params.Encode(), ForceQuery: true, Fragment: "games"}
	if query.Agent != "" {
		address.Path = "/agents/" + query.Agent
	}
	return address
}

// Won reports whether a seat finished first, and ahead of somebody.
func (r gameRow) Won(seat engine.Seat) bool { return isFirst(seat) && !r.IsDrawn() }

// IsDrawn reports whether every seat finished level.
func (r gameRow) IsDrawn() bool {
	return !slices.ContainsFunc(r.Seats, func(seat engine.Seat) bool { return !isFirst(seat) })
}
