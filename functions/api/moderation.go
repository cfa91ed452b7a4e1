package api

import (
	"net/http"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

var (
	seqPath    = param{in: "path", name: "seq", kind: "integer", least: 1, description: "The step of the message, or of the move that has the note."}
	asideParam = param{in: "query", name: "aside", kind: "string",
		description: "Remove a private message that the step holds instead: its number among them, from 1, or all."}
)

func moderationRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodDelete, path: "/api/sessions/{id}", id: "take-down", status: http.StatusNoContent,
			summary: "Take a record down", description: "For the operator. The session is then not found, and is in no list.",
			auth: authRequired, params: []param{sessionID},
		}, (*server).takeDown),
		newRoute(operation{
			method: http.MethodDelete, path: "/api/sessions/{id}/messages/{seq}", id: "remove-message", status: http.StatusNoContent,
			summary:     "Remove a chat line or a note",
			description: `For the operator. The step stays, without its words and with "removed":true, and the game still verifies.`,
			auth:        authRequired, params: []param{sessionID, seqPath, asideParam},
		}, (*server).removeMessage),
	}
}

func (s *server) takeDown(r *http.Request) (struct{}, error) {
	return struct{}{}, s.arena.TakeDown(r.Context(), r.PathValue("id"), wire.Bearer(r))
}

func (s *server) removeMessage(r *http.Request) (struct{}, error) {
	seq, err := strconv.Atoi(r.PathValue("seq"))
	if err != nil {
		return struct{}{}, engine.Errorf(engine.NotFound, "There is no step %s. Give a step's seq, which is a whole number.", engine.Quote(r.PathValue("seq")))
	}
	aside, err := asideOf(queryOf(r))
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, s.arena.RemoveWords(r.Context(), r.PathValue("id"), wire.Bearer(r), seq, aside)
}

// asideOf reads the "aside" parameter. It refuses an empty one, since a removal cannot be undone.
func asideOf(q *query) (int, error) {
	if !q.Has("aside") {
		return 0, nil
	}
	if q.word("aside") == "all" {
		return engine.AllAsides, nil
	}
	number, err := strconv.Atoi(q.word("aside"))
	if err != nil || number < 1 {
		q.refuse("aside", "a whole number from 1 up, or all")
	}
	return number, q.err
}
