package api

import (
	"net/http"

	"github.com/parlor/parlor/functions/internal/wire"
)

func moderationRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodDelete, path: "/api/sessions/{id}", id: "take-down", status: http.StatusNoContent,
			summary: "Take a record down", description: "For the operator. The session is then not found, and is in no list.",
			auth: authRequired, params: []param{sessionID},
		}, (*server).takeDown),
	}
}

func (s *server) takeDown(r *http.Request) (struct{}, error) {
	return struct{}{}, s.arena.TakeDown(r.Context(), r.PathValue("id"), wire.Bearer(r))
}
