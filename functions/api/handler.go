// Package api serves Parlor's JSON routes, in groups named after the function
// that serves each on AWS.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"path"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// longestWait leaves time to answer within API Gateway's 30 seconds.
const longestWait = 25 * time.Second

// Options are the few ways in which deployments differ.
type Options struct {
	// Log defaults to the default logger.
	Log *slog.Logger

	// MaxWait cuts ?wait shorter than 25 seconds.
	MaxWait *time.Duration

	// OnlySeatsWait answers a spectator's wait at once, where each held request
	// takes a slot that a player might need.
	OnlySeatsWait bool

	// Challenge checks a URL before it becomes a webhook. Without it, none can be set.
	Challenge func(ctx context.Context, url, secret string) error

	// WebhooksOff says that no events are being sent.
	WebhooksOff bool

	// PushURL gives the WebSocket's address to whoever asks. It is nil if there is none.
	PushURL func(*http.Request) string

	// Trusts, if it is set, reports whether another origin's pages may call /mcp.
	Trusts func(origin string) bool

	// Pages is offered each request that is for no route, and reports whether it answered.
	Pages func(http.ResponseWriter, *http.Request) bool
}

// Routes is a group of routes.
type Routes []route

// All returns every route, for a server that runs as one process.
func All() Routes {
	return slices.Concat(CreateSession(), Act(), Message(), Lobby(), Read())
}

type server struct {
	arena *arena.Arena
	Options
}

// route is a handler, with what the OpenAPI document says of it.
type route struct {
	operation
	reply  reflect.Type
	handle func(*server, *http.Request) (any, error)
}

type operation struct {
	method, path string
	id, summary  string
	description  string
	status       int // 200 unless it is set.
	auth         auth
	params       []param
	body         reflect.Type
	example      string
	mayBeEmpty   bool  // The body may be left out.
	refusals     []int // Besides those that any route, or any body, may get.
}

func newRoute[Reply any](op operation, handle func(*server, *http.Request) (Reply, error)) route {
	op.status = cmp.Or(op.status, http.StatusOK)
	return route{op, reflect.TypeFor[Reply](), func(s *server, r *http.Request) (any, error) { return handle(s, r) }}
}

func (op operation) pattern() string { return op.method + " " + op.path }

// NewHandler serves these routes, and no others.
func NewHandler(a *arena.Arena, options Options, routes Routes) http.Handler {
	s := &server{arena: a, Options: options}
	if s.Log == nil {
		s.Log = slog.Default()
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/", s.serveUnknown)
	for _, route := range routes {
		mux.HandleFunc(route.pattern(), func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, &route) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer s.recoverFault(w, r)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// The mux would redirect an unclean path, and most clients turn a redirected POST into a GET.
		switch clean := path.Clean(r.URL.Path); {
		case r.URL.Path == clean:
			mux.ServeHTTP(w, r)
		case r.URL.Path == clean+"/" && clean != "/": // It may be meant for a page.
			s.serveUnknown(w, r)
		default:
			s.refuse(w, r, noSuchRoute(r))
		}
	})
}

func (s *server) serve(w http.ResponseWriter, r *http.Request, route *route) {
	reply, err := route.handle(s, r)
	if err != nil {
		s.refuse(w, r, err)
		return
	}
	if route.status == http.StatusNoContent {
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(route.status)
	} else {
		writeJSON(w, route.status, "application/json", reply)
	}
	s.Log.LogAttrs(r.Context(), slog.LevelDebug, "answered", slog.String("route", r.Pattern), slog.Int("status", route.status))
}

func (s *server) recoverFault(w http.ResponseWriter, r *http.Request) {
	if fault := recover(); fault != nil {
		s.Log.ErrorContext(r.Context(), "a request panicked", "route", r.Pattern, "panic", fault, "stack", string(debug.Stack()))
		s.refuse(w, r, wire.ErrInternal)
	}
}
