package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"regexp"
	"sync"

	"github.com/parlor/parlor/engine"
)

// Saved is what `parlor view` puts around a page, in place of a server's navigation.
type Saved struct {
	Nav []SavedLink

	// These are a record's. Source is its file, and Others are the other games there.
	Source string
	Others []SavedLink
	Notes  []string

	// Verify is the argument with which `parlor verify` checks the record.
	Verify string
}

// SavedLink has no URL if it stands for the page itself.
type SavedLink struct{ Text, URL string }

type savedKey struct{}

// WithSaved marks a request as one for a saved record. Its page then offers only what works without a server.
func WithSaved(r *http.Request, saved *Saved) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), savedKey{}, saved))
}

// savedOf returns nil on a server.
func savedOf(r *http.Request) *Saved {
	saved, _ := r.Context().Value(savedKey{}).(*Saved)
	return saved
}

// A server never needs these, so its start does not compile them.
var (
	linkFromRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` href="/[^"]*"`) })
	savedAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ href="/("|(api/)?sessions|reports/|static/)`) })
)

// withoutServerLinks leaves only the words of a link to a page that needs a server,
// such as an agent's. As in relocate, only a template can have written one.
func withoutServerLinks(html []byte) []byte {
	return linkFromRoot().ReplaceAllFunc(html, func(link []byte) []byte {
		if savedAddress().Match(link) {
			return link
		}
		return nil
	})
}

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
	GameTitle, Source string
}

// Won reports whether a seat finished first, and ahead of somebody.
func (g SavedGame) Won(seat engine.Seat) bool { return gameRow{Summary: g.Summary}.Won(seat) }

// SavedPages serves those pages of `parlor view` that need no arena. Each request must come by WithSaved.
type SavedPages struct{ site *Site }

// NewSavedPages logs its own faults.
func NewSavedPages(log *slog.Logger) SavedPages { return SavedPages{New(nil, log)} }

// Asset serves /static/{version}/{name}.
func (p SavedPages) Asset(w http.ResponseWriter, r *http.Request) { p.site.Serve(w, r) }

// List serves the list of games.
func (p SavedPages) List(w http.ResponseWriter, r *http.Request, list SavedList) {
	p.serve(w, r, page{Template: "saved-list", Title: "Saved games", Data: list})
}

// Fail serves an error's own words, since the reader owns the files that it is about.
func (p SavedPages) Fail(w http.ResponseWriter, r *http.Request, err error) {
	shown := failure{Status: http.StatusUnprocessableEntity, Heading: "This cannot be shown", Detail: err.Error()}
	if refusal, ok := errors.AsType[*engine.Error](err); ok && refusal.Code == engine.NotFound {
		shown = failure{Status: http.StatusNotFound, Heading: headings[refusal.Code], Detail: refusal.Detail}
	}
	p.serve(w, r, page{Template: "error", Title: shown.Heading, Status: shown.Status, Data: shown})
}

func (p SavedPages) serve(w http.ResponseWriter, r *http.Request, shown page) {
	w.Header().Set("Content-Security-Policy", p.site.contentPolicy(r))
	if err := p.site.render(w, r, shown); err != nil {
		p.site.fail(w, r, err)
	}
}
