// Package web serves Parlor's pages: the home page, records, agents, ratings,
// tournaments, rules, the API reference, and a seat at the table for a person.
package web

import (
	"cmp"
	"errors"
	"log/slog"
	"maps"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// Site is the pages of one arena.
type Site struct {
	arena   *arena.Arena
	log     *slog.Logger
	pushURL func(*http.Request) string
	reviews reviewCache
	barred  barredNames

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
	routes := s.recordRoutes()
	maps.Copy(routes, map[string]handler{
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
	})
	return routes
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
// returns false, except that a browser that has lost its way gets the 404 page.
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
	header.Set("Referrer-Policy", "no-referrer") // An unlisted session's address is all that guards it.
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

var errNoPage = engine.Errorf(engine.NotFound, "There is no page at this address.")

// failure is what an error page says.
type failure struct {
	Status          int
	Heading, Detail string
}

// headings has the refusals that a page can meet. Any other is the server's own fault.
var headings = map[engine.Code]string{
	engine.NotFound:     "Not found",
	engine.Invalid:      "Something in the address is wrong",
	engine.Unauthorized: "That token has no seat here",
	engine.RateLimited:  "Too many requests",
	engine.Unavailable:  "Back in a moment",
}

func (s *Site) fail(w http.ResponseWriter, r *http.Request, err error) {
	shown := failure{http.StatusInternalServerError, "Something went wrong", "The server met a fault of its own. Its log has the cause."}
	if refusal, ok := errors.AsType[*engine.Error](err); ok && headings[refusal.Code] != "" {
		shown = failure{wire.Status(refusal.Code), headings[refusal.Code], refusal.Detail}
		if refusal.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
		}
	} else {
		s.log.ErrorContext(r.Context(), "a page failed", "route", r.Pattern, "error", err)
	}
	if shown.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasSuffix(r.Pattern, ".txt") {
		send(w, r, shown.Status, textType, "", []byte(shown.Heading+"\n\n"+shown.Detail+"\n"))
		return
	}
	if err := s.render(w, r, page{Template: "error", Title: shown.Heading, Status: shown.Status, Data: shown}); err != nil {
		s.log.ErrorContext(r.Context(), "the error page failed", "error", err)
		http.Error(w, shown.Detail, shown.Status)
	}
}
