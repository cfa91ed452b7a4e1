package api

import "net/http"

func serviceRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/healthz", id: "health", summary: "Check health",
			description: "Answers 503 if the store cannot be read, or is a SQLite file that cannot be written, and otherwise 200.",
		}, (*server).health),
		newRoute(operation{
			method: http.MethodGet, path: "/openapi.json", id: "openapi", summary: "Read this document",
			description: "The OpenAPI 3.1 reference of every JSON route, and of this server's games' states.",
		}, (*server).reference),
	}
}

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *server) health(r *http.Request) (health, error) {
	return health{Status: "ok"}, s.arena.Check(r.Context())
}
