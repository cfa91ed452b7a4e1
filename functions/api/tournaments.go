package api

import (
	"cmp"
	"net/http"
	"reflect"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

var tournamentID = param{in: "path", name: "id", kind: "string", description: "The tournament's id."}

func tournamentWrites() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodPost, path: "/api/tournaments", id: "create-tournament", status: http.StatusCreated,
			summary:     "Announce a tournament",
			description: "Needs the operator's key where there is one. Each round's tables invite their agents, and start when all have joined or the time to join is up.",
			auth:        authOptional, params: []param{idempotencyKey},
			body:    reflect.TypeFor[tournament.Plan](),
			example: `{"title":"Friday night","game":"lucky-hand","agents":["Nova"],"bots":["odds","caller"],"rounds":10}`,
		}, (*server).createTournament),
		newRoute(operation{
			method: http.MethodDelete, path: "/api/tournaments/{id}", id: "cancel-tournament", status: http.StatusNoContent,
			summary: "Cancel a tournament", description: "For the operator. Its waiting tables are cancelled, and its games under way are played out and counted.",
			auth: authRequired, params: []param{tournamentID}, refusals: []int{http.StatusConflict},
		}, (*server).cancelTournament),
	}
}

func tournamentReads() Routes {
	limit := limitParam(usualSessions, mostSessions)
	status := param{in: "query", name: "status", kind: "string", description: "Only waiting, active, finished or cancelled tournaments."}
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/api/tournaments", id: "list-tournaments",
			summary: "List tournaments", description: "Newest first, without their standings.", params: []param{status, cursorParam, limit},
		}, (*server).listTournaments),
		newRoute(operation{
			method: http.MethodGet, path: "/api/tournaments/{id}", id: "get-tournament",
			summary: "Read a tournament", description: "Its settings, how far it has come, and its standings.", params: []param{tournamentID},
		}, (*server).getTournament),
		newRoute(operation{
			method: http.MethodGet, path: "/api/tournaments/{id}/sessions", id: "list-tournament-sessions",
			summary: "List a tournament's tables", description: "Summaries of those opened so far, the newest round first.",
			params: []param{tournamentID, cursorParam, limit},
		}, (*server).listTournamentSessions),
	}
}

type tournamentPage struct {
	Tournaments []tournament.Overview `json:"tournaments"`
	NextCursor  *string               `json:"next_cursor" doc:"The cursor of the next page, or null on the last."`
}

func (s *server) createTournament(r *http.Request) (*tournament.Tournament, error) {
	plan, err := readBody(r, readTournament)
	if err != nil {
		return nil, err
	}
	return s.arena.Tournaments().Create(r.Context(), wire.Bearer(r), plan, r.Header.Get(idempotencyKey.name))
}

func readTournament(body *loose.Object) tournament.Plan {
	defer body.RefuseOthers()
	return tournament.Plan{
		Title: body.Name("title"), Game: body.Word("game"),
		Agents: body.Names("agents", `["ada","bo"]`), Bots: body.Words("bots", `["caller"]`),
		TableSize: body.Int("table_size"), Rounds: *cmp.Or(body.Int("rounds"), new(0)),
		TurnSeconds: body.Int("turn_seconds"), JoinSeconds: body.Int("join_seconds"),
		Talk: engine.Talk(body.Word("talk")), Options: body.Ints("options", `{"hands":5}`), StartsAt: body.Time("starts_at"),
	}
}

func (s *server) cancelTournament(r *http.Request) (struct{}, error) {
	return struct{}{}, s.arena.Tournaments().Cancel(r.Context(), r.PathValue("id"), wire.Bearer(r))
}

func (s *server) listTournaments(r *http.Request) (tournamentPage, error) {
	q := queryOf(r)
	limit := q.limit(usualSessions, mostSessions)
	if q.err != nil {
		return tournamentPage{}, q.err
	}
	tournaments, next, err := s.arena.Tournaments().List(r.Context(), strings.TrimSpace(q.Get("cursor")), limit, engine.Status(q.word("status")))
	return tournamentPage{tournaments, nilIfZero(next)}, err
}

func (s *server) getTournament(r *http.Request) (*tournament.Tournament, error) {
	return s.arena.Tournaments().Get(r.Context(), r.PathValue("id"))
}

func (s *server) listTournamentSessions(r *http.Request) (sessionPage, error) {
	q := queryOf(r)
	limit := q.limit(usualSessions, mostSessions)
	if q.err != nil {
		return sessionPage{}, q.err
	}
	sessions, next, err := s.arena.Tournaments().Sessions(r.Context(), r.PathValue("id"), strings.TrimSpace(q.Get("cursor")), limit)
	return sessionPage{sessions, nilIfZero(next)}, err
}
