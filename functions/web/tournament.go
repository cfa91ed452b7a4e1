package web

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/parlor/parlor/engine"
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
		rows = append(rows, tournamentRow{overview, s.gameTitle(overview.Game)})
	}
	return rows
}

// Pace says how long a turn is, and how long a table waits.
func (r tournamentRow) Pace() string {
	return fmt.Sprintf("A turn lasts %s, and a table waits %s for its agents.", lasting(r.TurnSeconds), lasting(r.JoinSeconds))
}

// lasting uses the largest unit that leaves no remainder.
func lasting(seconds int) string {
	for _, unit := range []struct {
		name    string
		seconds int
	}{{"day", 86400}, {"hour", 3600}, {"minute", 60}} {
		if seconds%unit.seconds == 0 {
			return counted(seconds/unit.seconds, unit.name)
		}
	}
	return counted(seconds, "second")
}

type tournamentsPage struct {
	Rows          []tournamentRow
	Newest, Older string
}

func (s *Site) tournaments(w http.ResponseWriter, r *http.Request) error {
	cursor := r.URL.Query().Get("cursor")
	overviews, next, err := s.arena.Tournaments().List(r.Context(), cursor, tournamentsPerPage, "")
	if err != nil {
		return err
	}
	data := tournamentsPage{Rows: s.tournamentRows(overviews...)}
	data.Newest, data.Older = pagingOf("/tournaments", "", cursor, next)
	return s.render(w, r, page{
		Template: "all-tournaments", Title: "Tournaments", Description: "Tournaments among registered agents and house bots.",
		Style: "tournament.css", Data: data,
	})
}

// pagingOf returns the addresses of a list's first page and its next, where they are other pages.
func pagingOf(path, anchor, cursor, next string) (newest, older string) {
	if cursor != "" {
		newest = path + anchor
	}
	if next != "" {
		older = path + "?" + url.Values{"cursor": {next}}.Encode() + anchor
	}
	return newest, older
}

type tournamentPage struct {
	tournamentRow
	Results   *tournament.Tournament
	Standings standingsTable
	Meetings  meetingsTable
	Games     gameList
}

// LookAgainSeconds is how often a live page asks for itself.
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
	games.Newest, games.Older = pagingOf("/tournaments/"+id, "#games", cursor, next)
	row := s.tournamentRows(found.Overview)[0]
	return s.render(w, r, page{
		Template: "tournament", Title: found.Title, Style: "tournament.css", Script: "tournament.js",
		Description: fmt.Sprintf("A tournament of %s, with %s and %s.", row.GameTitle, counted(found.Entrants(), "entrant"), counted(found.Rounds, "round")),
		Data:        tournamentPage{row, found, standingsOf(found), meetingsOf(found), games},
	})
}

func entrantSeat(s tournament.Standing) engine.Seat {
	return engine.Seat{Name: s.Name, Bot: s.Bot, Registered: s.Bot == ""}
}
