// Package web serves Parlor's pages: the home page, records, agents, ratings,
// tournaments, rules, the API reference, and a seat at the table for a person.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"text/template"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// Site is the pages of one arena.
type Site struct {
	arena   *arena.Arena
	log     *slog.Logger
	pushURL func(*http.Request) string
	reviews reviewCache
	barred  atomic.Pointer[barredNames]

	// These are made on first use. At package level, they would be linked into every Lambda function.
	mux          func() *http.ServeMux
	llmsTemplate func() (*template.Template, error)
	apiReference func() (*apiReference, error)
}

// handler writes a page, or returns an error having written nothing.
type handler func(w http.ResponseWriter, r *http.Request) error

// New returns a site that does no work until it is asked for a page. A nil log
// means the default logger.
func New(a *arena.Arena, log *slog.Logger) *Site {
	s := &Site{arena: a, log: cmp.Or(log, slog.Default())}
	s.mux = sync.OnceValue(s.newMux)
	s.llmsTemplate, s.apiReference = sync.OnceValues(parseLLMs), sync.OnceValues(readReference)
	return s
}

func (s *Site) routes() map[string]handler {
	return map[string]handler{
		"GET /{$}":                     s.home,
		"GET /games/{id}":              s.rules,
		"GET /agents/{name}":           s.agent,
		"GET /leaderboard":             s.leaderboard,
		"GET /tournaments":             s.tournaments,
		"GET /tournaments/{id}":        s.tournament,
		"GET /docs":                    s.reference,
		"GET /llms.txt":                s.llms,
		"GET /sessions/{id}/play":      s.play,
		"GET /static/{version}/{name}": serveAsset,

		"GET /sessions/{id}":            s.recordPage,
		"GET /sessions/{id}/record.txt": s.recordText,
		"GET /sessions/{id}/frames":     s.framesFragment,
		"GET /sessions/{id}/news":       s.newsFragment("news"),

		// A seat's page that was opened before an upgrade may still ask for these.
		"GET /sessions/{id}/table": s.tableFragment,
		"GET /sessions/{id}/log":   s.newsFragment("log"),
	}
}

func (s *Site) newestGames() (infos []engine.Info) {
	for _, id := range s.arena.Games().IDs() {
		infos = append(infos, s.arena.Games().Newest(id).Info())
	}
	return infos
}

func (s *Site) newMux() *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, handle := range s.routes() {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
				s.fail(w, r, err)
			}
		})
	}
	return mux
}

// Serve answers a request for a page. For any other it writes nothing and
// returns false, except that a browser gets the 404 page.
func (s *Site) Serve(w http.ResponseWriter, r *http.Request) bool {
	if r.Method != http.MethodGet && r.Method != http.MethodHead || strings.HasPrefix(r.URL.Path+"/", "/api/") {
		return false
	}
	_, pattern := s.mux().Handler(r)
	hasStraySlash := pattern == "" && s.isPageWithSlash(r)
	if pattern == "" && !hasStraySlash && !strings.Contains(r.Header.Get("Accept"), "text/html") {
		return false
	}
	header := w.Header()
	header.Set("Content-Security-Policy", s.contentPolicy(r))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer") // An unlisted session is secret only while its address is.
	switch {
	case hasStraySlash:
		redirectWithoutSlash(w, r)
	case pattern == "":
		s.fail(w, r, errNoPage)
	default:
		s.mux().ServeHTTP(w, r)
	}
	return true
}
