// Package server runs all of Parlor in one process.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/push"
	"github.com/parlor/parlor/functions/tools"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/timers"
	"github.com/parlor/parlor/localdev/internal/door"
)

// Config says where a server listens, and what it serves.
type Config struct {
	Addr   string
	Store  arena.Store
	Games  engine.Catalog
	Access arena.Access
	Log    *slog.Logger

	Webhooks webhook.Mode
	Limits   limits.Settings
	Origins  door.Origins
	Proxies  door.Proxies
}

// Server is a running server.
type Server struct {
	// URL is where it listens.
	URL string

	// Failed yields the error that stops it from accepting connections.
	Failed <-chan error

	http       *http.Server
	hub        *push.Hub
	stopTimers func()
	webhooks   *webhook.Queue
}

const shutdownTimeout = 10 * time.Second

// Start listens, and serves in the background until Close.
func Start(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", config.Addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", config.Addr, err)
	}
	return StartOn(listener, config), nil
}

// StartOn is Start with a listener in place of config.Addr.
func StartOn(listener net.Listener, config Config) *Server {
	settings := door.FitFiles(config.Limits)
	shared := door.Limit(listener, settings.Most(limits.Connections), config.Proxies)
	alarms := new(timers.Timers)
	var hub *push.Hub
	var webhooks *webhook.Queue
	tables := arena.New(arena.Config{
		Store: config.Store, Games: config.Games, Access: config.Access, Alarms: alarms, Log: config.Log,
		Limiter:   limits.New(settings, nil, time.Now),
		Committed: func(notice arena.Notice) { hub.Committed(notice); webhooks.Notify(notice) },
	})
	hub = push.NewHub(tables.Feed(), config.Log)
	hub.Trusts = config.Origins.Has
	poster := webhook.NewClient(config.Webhooks)
	webhooks = webhook.StartQueue(webhook.Sender{Arena: tables, Client: poster, Log: config.Log})
	options := api.Options{
		Log: config.Log, PushURL: push.URL, Pages: web.New(tables, config.Log).WithSocket(push.URL).Serve,
		Challenge: poster.Challenge, WebhooksOff: config.Webhooks == webhook.Off, Trusts: config.Origins.Has,
	}
	routes := beside(api.NewHandler(tables, options, api.All()), map[string]http.Handler{push.Path: hub, tools.Path: tools.NewHandler(tables, options)})

	ctx, cancel := context.WithCancel(context.Background())
	timersDone, failed := make(chan struct{}), make(chan error, 1)
	s := &Server{
		URL: "http://" + listener.Addr().String(), Failed: failed,
		stopTimers: func() { cancel(); <-timersDone }, hub: hub, webhooks: webhooks,
		http: &http.Server{
			Handler:           config.Origins.Guard(config.Proxies.Identify(routes), config.Log),
			ConnState:         shared.NoteState,
			ReadHeaderTimeout: 10 * time.Second,
			ReadTimeout:       15 * time.Second,
			WriteTimeout:      60 * time.Second, // The longest wait, with time to read, store and answer.
			IdleTimeout:       2 * time.Minute,
			MaxHeaderBytes:    16 << 10,
			ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
		},
	}
	s.http.RegisterOnShutdown(tables.ReleaseWaits)
	closeUnusedOnShutdown(s.http)
	go func() {
		defer close(timersDone)
		alarms.Run(ctx, tables, config.Store, config.Log)
	}()
	go func() {
		if err := s.http.Serve(shared); !errors.Is(err, http.ErrServerClosed) {
			failed <- err
		}
	}()
	return s
}

// beside serves a few exact paths ahead of the routes. A mux would redirect a path that is not clean.
func beside(routes http.Handler, others map[string]http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if other, ok := others[r.URL.Path]; ok {
			other.ServeHTTP(w, r)
		} else {
			routes.ServeHTTP(w, r)
		}
	})
}

// Close answers held waits, lets the requests under way finish, and ends the
// sockets. The store is then no longer in use.
func (s *Server) Close() error {
	defer s.webhooks.Stop()
	defer s.stopTimers()
	defer s.hub.Close()
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		// Only a stalled client is left, and it is owed nothing.
		return s.http.Close()
	}
	return nil
}
