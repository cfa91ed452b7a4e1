package api

import (
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// Read returns every route that a GET reaches.
func Read() Routes {
	return slices.Concat(sessionRoutes(), gameRoutes(), agentRoutes(), tournamentReads(), pushRoutes(), webhookReads(), serviceRoutes())
}

func sessionRoutes() Routes {
	pageParams := []param{sessionID, pageAfterParam, limitParam(usualSteps, mostSteps)}
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions/{id}", id: "get-session",
			summary: "Read a session", description: "As the bearer's seat sees it or, with no bearer, as a spectator does.",
			auth: authOptional, params: []param{sessionID, waitParam, waitAfterParam, waitHeardParam},
		}, (*server).getSession),
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions/{id}/steps", id: "list-steps",
			summary: "Read a session's steps", description: "Oldest first. A page may be cut short by its size, so follow next_after.",
			auth: authOptional, params: pageParams,
		}, (*server).listSteps),
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions/{id}/messages", id: "list-messages",
			summary: "Read a session's chat", description: "The message steps alone, oldest first. In a long game a page may be empty, so follow next_after.",
			auth: authOptional, params: pageParams,
		}, (*server).listMessages),
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions/{id}/transcript", id: "get-transcript",
			summary: "Read a session in words",
			description: "Every move, announcement and chat line that you may read, with your own dice and notes. " +
				"A page covers up to 1,000 steps, so follow next_after.",
			auth: authOptional, params: []param{sessionID, pageAfterParam},
		}, (*server).getTranscript),
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions/{id}/review", id: "get-review",
			summary: "Grade a finished game",
			description: "Each move beside what the game's solver would do, and what each choice was worth. " +
				"It is not_reviewable unless the game has a solver, is finished, and shows its seed.",
			auth: authOptional, params: []param{sessionID}, refusals: []int{http.StatusConflict},
		}, (*server).getReview),
		newRoute(operation{
			method: http.MethodGet, path: "/api/sessions", id: "list-sessions",
			summary: "List sessions", description: "Summaries of the listed sessions, newest first.",
			params: []param{statusParam, gameParam, agentParam, cursorParam, limitParam(usualSessions, mostSessions)},
		}, (*server).listSessions),
	}
}

const (
	usualSteps, mostSteps       = 200, 1000
	usualSessions, mostSessions = 50, 200
)

type stepPage struct {
	Steps     []engine.Step `json:"steps"`
	NextAfter *int          `json:"next_after" doc:"The after of the next page, or null on the last."`
}

type messagePage struct {
	Messages  []engine.Step `json:"messages"`
	NextAfter *int          `json:"next_after" doc:"The after of the next page, or null on the last."`
}

type sessionPage struct {
	Sessions   []engine.Summary `json:"sessions"`
	NextCursor *string          `json:"next_cursor" doc:"The cursor of the next page, or null on the last."`
}

func (s *server) getSession(r *http.Request) (*engine.View, error) {
	wait, queryErr := s.waitOf(r)
	if queryErr != nil {
		return nil, s.refuseAsViewer(r, queryErr)
	}
	return s.arena.View(r.Context(), r.PathValue("id"), wire.Bearer(r), wait)
}

// refuseAsViewer is refuseAsSeat for a route that spectators may use too.
func (s *server) refuseAsViewer(r *http.Request, fault error) error {
	if _, err := s.arena.View(r.Context(), r.PathValue("id"), wire.Bearer(r), arena.Wait{}); err != nil {
		return err
	}
	return fault
}

func (s *server) listSteps(r *http.Request) (stepPage, error) {
	steps, next, err := s.steps(r, "")
	return stepPage{steps, nilIfZero(next)}, err
}

func (s *server) listMessages(r *http.Request) (messagePage, error) {
	steps, next, err := s.steps(r, engine.KindMessage)
	return messagePage{steps, nilIfZero(next)}, err
}

func (s *server) steps(r *http.Request, kind string) ([]engine.Step, int, error) {
	q := queryOf(r)
	page := arena.Page{Kind: kind, Limit: q.limit(usualSteps, mostSteps), After: q.pageAfter()}
	if q.err != nil {
		return nil, 0, s.refuseAsViewer(r, q.err)
	}
	return s.arena.Steps(r.Context(), r.PathValue("id"), wire.Bearer(r), page)
}

func (s *server) getTranscript(r *http.Request) (*engine.Transcript, error) {
	q := queryOf(r)
	after := q.pageAfter()
	if q.err != nil {
		return nil, s.refuseAsViewer(r, q.err)
	}
	return s.arena.Transcript(r.Context(), r.PathValue("id"), wire.Bearer(r), after)
}

func (s *server) getReview(r *http.Request) (*engine.Review, error) {
	return s.arena.Review(r.Context(), r.PathValue("id"), wire.Bearer(r))
}

func (s *server) listSessions(r *http.Request) (sessionPage, error) {
	q := queryOf(r)
	query := arena.Query{
		Status: engine.Status(q.word("status")), Game: q.word("game"), Agent: q.word("agent"),
		Cursor: strings.TrimSpace(q.Get("cursor")), Limit: q.limit(usualSessions, mostSessions),
	}
	if q.err != nil {
		return sessionPage{}, q.err
	}
	sessions, next, err := s.arena.List(r.Context(), query)
	return sessionPage{sessions, nilIfZero(next)}, err
}

func nilIfZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
