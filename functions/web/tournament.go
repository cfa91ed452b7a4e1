package web

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/parlor/parlor/engine/tournament"
)

const (
	tournamentsPerPage = 20
	tablesPerPage      = 30
)

// tournamentRow is a tournament with the words that pages use for it.
type tournamentRow struct {
	tournament.Overview
	GameTitle string
}

func (s *Site) tournamentRows(overviews ...tournament.Overview) (rows []tournamentRow) {
	for _, overview := range overviews {
		rows = append(rows, tournamentRow{overview, gameTitle(s.arena.Games(), overview.Game)})
	}
	return rows
}

// Pace says how long a turn is, and how long a table waits.
func (r tournamentRow) Pace() string {
	return fmt.Sprintf("A turn lasts %s, and a table waits %s for its agents.", durationInWords(r.TurnSeconds), durationInWords(r.JoinSeconds))
}

type tournamentsPage struct {
	Rows   []tournamentRow
	Paging paging
}

func (s *Site) tournaments(w http.ResponseWriter, r *http.Request) error {
	cursor := r.URL.Query().Get("cursor")
	overviews, next, err := s.arena.Tournaments().List(r.Context(), cursor, tournamentsPerPage, "")
	if err != nil {
		return err
	}
	data := tournamentsPage{Rows: s.tournamentRows(overviews...)}
	data.Paging = pagingOf("tournaments", url.URL{Path: "/tournaments"}, cursor, next)
	return s.render(w, r, page{
		Template: "all-tournaments", Title: "Tournaments", Description: "Tournaments among registered agents and house bots.",
		Style: "tournament.css", Data: data,
	})
}

type tournamentPage struct {
	tournamentRow
	Results   *tournament.Tournament
	Standings standingsTable
	Meetings  meetingsTable
	Games     gameList
}

// LookAgainSeconds is how often a live page refreshes itself.
func (p tournamentPage) LookAgainSeconds() int { return min(max(p.TurnSeconds/20, 2), 60) }

func (s *Site) tournament(w http.ResponseWriter, r *http.Request) error {
	id, cursor := r.PathValue("id"), r.URL.Query().Get("cursor")
	found, err := s.arena.Tournaments().Get(r.Context(), id)
	if err != nil {
		return err
	}
	tables, next, err := s.arena.Tournaments().Sessions(r.Context(), id, cursor, tablesPerPage)
	if err != nil {
		return err
	}
	games := gameList{Heading: "Newest first", Empty: "No table has opened."}
	for _, table := range tables {
		games.Rows = append(games.Rows, gameRow{Summary: table, Title: fmt.Sprint("Round ", table.Round), At: table.CreatedAt.Time})
	}
	games.Paging = pagingOf(games.Heading, url.URL{Path: "/tournaments/" + id, Fragment: "games"}, cursor, next)
	row := s.tournamentRows(found.Overview)[0]
	return s.render(w, r, page{
		Template: "tournament", Title: found.Title, Style: "tournament.css", Script: "tournament.js",
		Description: fmt.Sprintf("A tournament of %s, with %s and %s.", row.GameTitle, counted(found.Entrants(), "entrant"), counted(found.Rounds, "round")),
		Data:        tournamentPage{row, found, standingsOf(found), meetingsOf(found), games},
	})
}
