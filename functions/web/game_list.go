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

	// Newest and Older are the addresses of other pages, if there are any.
	Newest, Older string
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
		if row.Title = s.gameTitle(row.Game); row.Summary.Title != "" {
			row.Title += ": " + row.Summary.Title
		}
		list.Rows = append(list.Rows, row)
	}
	if query.Cursor != "" {
		list.Newest, list.Empty = listURL(query, ""), "There are no older games."
	}
	if next != "" {
		list.Older = listURL(query, next)
	}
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

func (s *Site) gameTitle(id string) string {
	if game := s.arena.Games().Newest(id); game != nil {
		return game.Info().Title
	}
	return id
}

func listURL(query arena.Query, cursor string) string {
	params := url.Values{"game": {query.Game}, "status": {string(query.Status)}, "cursor": {cursor}}
	maps.DeleteFunc(params, func(_ string, values []string) bool { return values[0] == "" })
	path := "/"
	if query.Agent != "" {
		path = "/agents/" + query.Agent
	}
	return path + "?" + params.Encode() + "#games"
}

// Won reports whether a seat finished first, and ahead of somebody.
func (r gameRow) Won(seat engine.Seat) bool { return isFirst(seat) && !r.IsDrawn() }

// IsDrawn reports whether every seat finished level.
func (r gameRow) IsDrawn() bool {
	return !slices.ContainsFunc(r.Seats, func(seat engine.Seat) bool { return !isFirst(seat) })
}
