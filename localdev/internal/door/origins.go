// Package door does for a server in one process what API Gateway does on AWS: it
// answers browsers' CORS checks, finds who is calling, and shares out the connections.
package door

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/api"
)

// Origins are the other sites whose pages may call the server. One may be "*", for any.
type Origins []string

// ParseOrigins reads the values of --cors, and spells each as a browser does.
func ParseOrigins(texts []string) (origins Origins, _ error) {
	for _, text := range texts {
		origin := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "/")
		if origin != "*" {
			site, err := url.Parse(origin)
			if err != nil || site.Hostname() == "" || origin != site.Scheme+"://"+site.Host || strings.ContainsAny(origin, "*,") {
				return nil, fmt.Errorf("--cors must be one origin, such as https://example.com or http://localhost:5173, or * for any, not %q", text)
			}
			origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[site.Scheme])
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

// Has reports whether a request's Origin header is one of them.
func (o Origins) Has(origin string) bool {
	return origin != "" && (slices.Contains(o, "*") || slices.Contains(o, origin))
}

// These are as in template.yaml.
const (
	allowedMethods = "GET, HEAD, POST, PUT, DELETE, OPTIONS"
	allowedHeaders = "Authorization, Content-Type, Idempotency-Key, Mcp-Protocol-Version, Mcp-Session-Id, Mcp-Method, Mcp-Name"
)

var errCrossSite = engine.Errorf(engine.CrossSite, "Another site's page may not write here. This server's operator can allow it with parlor serve --cors ORIGIN.")

// Guard lets these origins' pages read and write, and refuses a write from any other site's.
func (o Origins) Guard(next http.Handler, log *slog.Logger) http.Handler {
	protection := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, header := r.Header.Get("Origin"), w.Header()
		if len(o) > 0 {
			header.Add("Vary", "Origin")
		}
		if o.Has(origin) {
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Expose-Headers", "Retry-After")
			if r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != "" {
				header.Set("Access-Control-Allow-Methods", allowedMethods)
				header.Set("Access-Control-Allow-Headers", allowedHeaders)
				header.Set("Access-Control-Max-Age", "7200")
				w.WriteHeader(http.StatusNoContent)
				return
			}
		} else if protection.Check(r) != nil {
			api.Refuse(w, r, log, errCrossSite)
			return
		}
		next.ServeHTTP(w, r)
	})
}
