package api

import (
	"encoding/json"
	"net/http"
	"sync"
)

func serviceRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/healthz", id: "health", summary: "Check health",
			description: "Answers 200 if the store can be read, and 503 if it cannot.",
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

var openAPI struct {
	once     sync.Once
	document []byte
}

// OpenAPI returns the API's reference. It is built on first use, so that no
// cold start pays for it.
func OpenAPI() json.RawMessage {
	openAPI.once.Do(func() {
		var err error
		if openAPI.document, err = json.Marshal(document(All())); err != nil {
			panic(err)
		}
	})
	return openAPI.document
}
