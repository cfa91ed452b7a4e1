package web

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/parlor/parlor/engine"
)

// SavedList is one page of the games that were found.
type SavedList struct {
	Sources  []string
	Reports  []SavedLink
	Games    []SavedGame
	Problems []string

	// MoreProblems counts those that are left out.
	MoreProblems int

	// Total counts the games found, of which there may be more if IsReading.
	From, To, Total int
	IsReading       bool
	Previous, Next  string
}

// SavedGame is a row of a SavedList.
type SavedGame struct {
	engine.Summary
	Source string
}

type savedListPage struct {
	SavedList
	Rows []savedRow
}

type savedRow struct {
	gameRow
	Source string
}

// SavedPages serves those pages of `parlor view` that need no arena. Each request must come by WithSaved.
type SavedPages struct {
	site  *Site
	games engine.Catalog
}

// NewSavedPages returns pages that take the games' titles from a catalog, and log their own faults.
func NewSavedPages(games engine.Catalog, log *slog.Logger) SavedPages {
	return SavedPages{New(nil, log), games}
}

// Asset serves /static/{version}/{name}.
func (p SavedPages) Asset(w http.ResponseWriter, r *http.Request) { p.site.Serve(w, r) }

// List serves the list of games.
func (p SavedPages) List(w http.ResponseWriter, r *http.Request, list SavedList) {
	data := savedListPage{SavedList: list}
	for _, game := range list.Games {
		data.Rows = append(data.Rows, savedRow{gameRow{Summary: game.Summary, Title: gameTitle(p.games, game.Game)}, game.Source})
	}
	p.serve(w, r, page{Template: "saved-list", Title: "Saved games", Data: data})
}

// Fail serves an error's own words, since the reader owns the files that it is about.
func (p SavedPages) Fail(w http.ResponseWriter, r *http.Request, err error) {
	shown := failure{Status: http.StatusUnprocessableEntity, Heading: "This cannot be shown", Detail: err.Error()}
	if refusal, ok := errors.AsType[*engine.Error](err); ok && refusal.Code == engine.NotFound {
		shown = failure{Status: http.StatusNotFound, Heading: failureHeadings[refusal.Code], Detail: refusal.Detail}
	}
	p.serve(w, r, page{Template: "error", Title: shown.Heading, Status: shown.Status, Data: shown})
}

func (p SavedPages) serve(w http.ResponseWriter, r *http.Request, shown page) {
	w.Header().Set("Content-Security-Policy", p.site.contentPolicy(r))
	if err := p.site.render(w, r, shown); err != nil {
		p.site.fail(w, r, err)
	}
}
