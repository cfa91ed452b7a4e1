// Package viewer serves saved records and reports in a server's own pages. It
// finds them in the background, reads a game when it is asked for, and writes nothing.
package viewer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/localdev/match"
)

// Config says what to show.
type Config struct {
	// Paths are files and folders, or - for Stdin.
	Paths []string
	Stdin io.Reader

	Games engine.Catalog
	Log   *slog.Logger

	// Warn is told of the first few files and records that cannot be read, one at a time.
	Warn func(problem string)
}

// Viewer is an http.Handler.
type Viewer struct {
	games   engine.Catalog
	log     *slog.Logger
	sources []source
	index   *index
	pages   web.SavedPages
	mux     *http.ServeMux

	// onlyReport is set if all that was given is one match or exam.
	onlyReport string

	mu     sync.Mutex
	opened []*openGame // Newest first.
}

var errNoPage = engine.Errorf(engine.NotFound, "There is no page at this address.")

// Open returns as soon as it has found something to show, and reads on until ctx ends.
func Open(ctx context.Context, config Config) (*Viewer, error) {
	v := &Viewer{games: config.Games, log: config.Log, index: newIndex(), pages: web.NewSavedPages(config.Games, config.Log)}
	for _, path := range config.Paths {
		from, err := sourceOf(path, config.Stdin)
		if err != nil {
			return nil, err
		}
		v.sources = append(v.sources, from)
	}
	if len(v.sources) == 1 && v.sources[0].isFolder && match.IsFolder(v.sources[0].path) {
		v.onlyReport = reportURL(0)
	}
	go (&scanner{index: v.index, games: v.games, warn: config.Warn}).scan(ctx, v.sources)
	hasAny := func(f findings) bool { return len(f.games)+len(f.reports) > 0 }
	if !hasAny(v.index.waitUntil(ctx, hasAny)) {
		return nil, errors.New("there is no game to show")
	}
	v.route()
	return v, nil
}

func (v *Viewer) route() {
	v.mux = http.NewServeMux()
	v.mux.HandleFunc("GET /static/{version}/{name}", v.pages.Asset)
	for pattern, serve := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":                      v.serveStart,
		"GET /sessions":                 v.serveList,
		"GET /sessions/{id}":            v.serveGame,
		"GET /sessions/{id}/{part}":     v.serveGame,
		"GET /api/sessions/{id}":        v.serveGame,
		"GET /api/sessions/{id}/{part}": v.serveGame,
		"GET /reports/{number}":         v.serveReport,
		"GET /":                         func(http.ResponseWriter, *http.Request) error { return errNoPage },
	} {
		v.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			defer func() {
				if fault := recover(); fault != nil { // A game's own code may trust what a damaged file says.
					v.pages.Fail(w, r, fmt.Errorf("something in its file is damaged: %v", fault))
				}
			}()
			if err := serve(w, r); err != nil {
				v.pages.Fail(w, r, err)
			}
		})
	}
}

func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could otherwise read the records, by pointing a name of its own at this computer.
	if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "parlor view answers only at 127.0.0.1 or localhost.", http.StatusMisdirectedRequest)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	v.mux.ServeHTTP(w, web.WithSaved(r, &web.Saved{Nav: v.nav("")}))
}
