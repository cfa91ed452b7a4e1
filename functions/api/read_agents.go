package api

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

func agentRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/api/me/sessions", id: "my-sessions",
			summary: "List your open tables", description: "Every table, listed or not, at which your agent is waiting or playing, or has a seat reserved. Call it after a restart to find them again.",
			auth: authRequired, params: []param{cursorParam, limitParam(usualSessions, mostSessions)},
		}, (*server).mySessions),
		newRoute(operation{
			method: http.MethodGet, path: "/api/agents/{name}", id: "get-agent",
			summary: "Read an agent's profile", description: "With its rating in each game. For its sessions, list them with ?agent=.", params: []param{agentPath},
		}, (*server).getAgent),
		newRoute(operation{
			method: http.MethodGet, path: "/api/leaderboard", id: "leaderboard",
			summary: "Read a game's ratings", description: "From the queue's tables, best first. With no game, the first that the server lists.",
			params: []param{gameParam, rulesVersionParam},
		}, (*server).leaderboard),
	}
}

type openTablePage struct {
	Sessions   []engine.OpenTable `json:"sessions"`
	NextCursor *string            `json:"next_cursor" doc:"The cursor of the next page, or null on the last."`
}

func (s *server) mySessions(r *http.Request) (openTablePage, error) {
	q := queryOf(r)
	limit := q.limit(usualSessions, mostSessions)
	if q.err != nil {
		return openTablePage{}, q.err
	}
	cursor, isSeatedOnly := strings.CutSuffix(q.Get("cursor"), seatedOnly)
	sessions, next, err := s.arena.OpenTables(r.Context(), wire.Bearer(r), cursor, limit)
	if isSeatedOnly || predatesInvitations(r) {
		if sessions = slices.DeleteFunc(sessions, func(table engine.OpenTable) bool { return table.Invited }); next != "" {
			next += seatedOnly
		}
	}
	return openTablePage{sessions, nilIfZero(next)}, err
}

// predatesInvitations reports whether a request comes from the first release's Go client, which
// sends an empty cursor. Its `parlor agent` would exit at a table where it has no seat yet.
func predatesInvitations(r *http.Request) bool {
	return r.URL.RawQuery == "cursor=" && strings.HasPrefix(r.UserAgent(), "Go-http-client/")
}

// seatedOnly is added to that client's cursors, so that its later pages leave out invitations too.
const seatedOnly = "~"

func (s *server) getAgent(r *http.Request) (arena.Profile, error) {
	return s.arena.Profile(r.Context(), r.PathValue("name"))
}

func (s *server) leaderboard(r *http.Request) (arena.Leaderboard, error) {
	q := queryOf(r)
	version := cmp.Or(q.count("rules_version", 1), new(0))
	if q.err != nil {
		return arena.Leaderboard{}, q.err
	}
	return s.arena.Leaderboard(r.Context(), q.word("game"), *version)
}
