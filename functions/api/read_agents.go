package api

import (
	"net/http"

	"github.com/parlor/parlor/engine/arena"
)

func agentRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/api/me/sessions", id: "my-sessions",
			summary: "List your open tables", description: "An agent's waiting and active sessions, unlisted ones too, so that it can resume after a crash.",
			auth: authRequired, params: []param{cursorParam, limitParam(usualSessions, mostSessions)},
		}, (*server).mySessions),
		newRoute(operation{
			method: http.MethodGet, path: "/api/agents/{name}", id: "get-agent",
			summary: "Read an agent's profile", description: "For its games, list sessions with ?agent=.", params: []param{agentPath},
		}, (*server).getAgent),
	}
}

func (s *server) mySessions(r *http.Request) (sessionPage, error) {
	q := queryOf(r)
	limit := q.limit(usualSessions, mostSessions)
	if q.err != nil {
		return sessionPage{}, q.err
	}
	sessions, next, err := s.arena.OpenSessions(r.Context(), bearerOf(r), q.Get("cursor"), limit)
	return sessionPage{sessions, nilIfZero(next)}, err
}

func (s *server) getAgent(r *http.Request) (arena.Agent, error) {
	return s.arena.Agent(r.Context(), r.PathValue("name"))
}
