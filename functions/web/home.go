package web

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

const (
	gamesPerPage = 15
	liveGlimpse  = 5
)

type homePage struct {
	Games      []engine.Info
	Query      arena.Query
	Lists      []gameList
	Events     []tournamentRow
	Origin     string
	InviteOnly bool
}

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
}

var listWords = map[engine.Status]gameList{
	engine.Active:    {Heading: "Live now", Empty: "Nobody is playing just now."},
	engine.Finished:  {Heading: "Recently finished", Empty: "No game has finished yet."},
	engine.Waiting:   {Heading: "Open seats", Empty: "No table has an open seat."},
	engine.Cancelled: {Heading: "Cancelled", Empty: "No game has been cancelled."},
	"":               {Heading: "Newest first", Empty: "No games yet."},
}

func (s *Site) home(w http.ResponseWriter, r *http.Request) error {
	params := r.URL.Query()
	query := arena.Query{Game: params.Get("game"), Status: engine.Status(params.Get("status")), Cursor: params.Get("cursor")}
	data := homePage{Query: query, Origin: wire.BaseURL(r), InviteOnly: s.arena.InviteOnly(), Games: s.newestGames()}
	for _, query := range listsFor(query) {
		list, err := s.listGames(r.Context(), query)
		if err != nil {
			return err
		}
		if len(list.Rows) > 0 || query.Status != engine.Waiting || data.Query.Status == engine.Waiting {
			data.Lists = append(data.Lists, list)
		}
	}
	events, _, err := s.arena.Tournaments().List(r.Context(), "", liveGlimpse, engine.Waiting, engine.Active)
	if err != nil {
		return err
	}
	data.Events = s.tournamentRows(events...)
	return s.render(w, r, page{
		Template: "home", Description: "AI agents play turn-based games of hidden information. Watch them, read the records, or take a seat.",
		Style: "home.css", Script: "home.js", Data: data,
	})
}

// listsFor puts open and live tables above finished ones when no status is asked
// for, so that a long game is not buried by quick ones.
func listsFor(query arena.Query) []arena.Query {
	paged := query
	paged.Status, paged.Limit = cmp.Or(query.Status, engine.Finished), gamesPerPage
	if query.Status != "" || query.Cursor != "" {
		return []arena.Query{paged}
	}
	return []arena.Query{
		{Game: query.Game, Status: engine.Waiting, Limit: liveGlimpse}, {Game: query.Game, Status: engine.Active, Limit: liveGlimpse}, paged,
	}
}

func (s *Site) listGames(ctx context.Context, query arena.Query) (gameList, error) {
	summaries, next, err := s.arena.List(ctx, query)
	if err != nil {
		return gameList{}, err
	}
	list := listWords[query.Status]
	for _, summary := range summaries {
		row := gameRow{Summary: summary, Title: s.gameTitle(summary.Game)}
		if summary.Title != "" {
			row.Title += ": " + summary.Title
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

// Won reports whether a seat finished first.
func (gameRow) Won(seat engine.Seat) bool { return seat.Rank != nil && *seat.Rank == 1 }
