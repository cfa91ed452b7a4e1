package api

import (
	_ "embed"
	"encoding/json"
	"net/http"
)

func serviceRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/healthz", id: "health", summary: "Check health",
			description: "Answers 503 if the store cannot be read, or is a SQLite file that cannot be written, and otherwise 200.",
		}, (*server).health),
		newRoute(operation{
			method: http.MethodGet, path: "/openapi.json", id: "openapi", summary: "Read this document",
			description: "The OpenAPI 3.1 reference of every JSON route.",
		}, func(*server, *http.Request) (json.RawMessage, error) { return OpenAPI(), nil }),
	}
}

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *server) health(r *http.Request) (health, error) {
	return health{Status: "ok"}, s.arena.Check(r.Context())
}

// The document is drawn from the routes' types ahead of time, so that no cold
// start pays for it. A test fails when it is out of date.
//
//go:generate go test -run TestTheOpenAPIDocumentIsUpToDate -update
//go:embed openapi.json
var openAPI []byte

// OpenAPI returns the API's reference. Callers do not change it.
func OpenAPI() json.RawMessage { return openAPI }
