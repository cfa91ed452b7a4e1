package web

import (
	"cmp"
	"net/http"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

const (
	gamesPerPage     = 15
	rowsPerShortList = 5
)

type homePage struct {
	Games       []engine.Info
	Query       arena.Query
	Lists       []gameList
	Tournaments []tournamentRow
	Origin      string
	InviteOnly  bool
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
	tournaments, _, err := s.arena.Tournaments().List(r.Context(), "", rowsPerShortList, engine.Waiting, engine.Active)
	if err != nil {
		return err
	}
	data.Tournaments = s.tournamentRows(tournaments...)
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
		{Game: query.Game, Status: engine.Waiting, Limit: rowsPerShortList}, {Game: query.Game, Status: engine.Active, Limit: rowsPerShortList}, paged,
	}
}
