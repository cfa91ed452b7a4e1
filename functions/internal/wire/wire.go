// Package wire holds what the API, the pages and the MCP tools must say and read alike over HTTP.
package wire

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/parlor/parlor/engine"
)

var statusOf = map[engine.Code]int{
	engine.BadJSON:          http.StatusBadRequest,
	engine.Unauthorized:     http.StatusUnauthorized,
	engine.CrossSite:        http.StatusForbidden,
	engine.NotSeated:        http.StatusForbidden,
	engine.NotFound:         http.StatusNotFound,
	engine.MethodNotAllowed: http.StatusMethodNotAllowed,
	engine.NotActive:        http.StatusConflict,
	engine.StaleTurn:        http.StatusConflict,
	engine.NotYourTurn:      http.StatusConflict,
	engine.NoOpenSeat:       http.StatusConflict,
	engine.NameTaken:        http.StatusConflict,
	engine.NotReviewable:    http.StatusConflict,
	engine.TooLarge:         http.StatusRequestEntityTooLarge,
	engine.IllegalAction:    http.StatusUnprocessableEntity,
	engine.Invalid:          http.StatusUnprocessableEntity,
	engine.RateLimited:      http.StatusTooManyRequests,
	engine.Internal:         http.StatusInternalServerError,
	engine.Unavailable:      http.StatusServiceUnavailable,
}

// Status returns the HTTP status of a refusal.
func Status(code engine.Code) int { return statusOf[code] }

const maxBodyBytes = 64 << 10

// ReadBody refuses a body that is too large, or cut short.
func ReadBody(r *http.Request) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes+1))
	if len(data) > maxBodyBytes {
		return nil, engine.Errorf(engine.TooLarge, "The body is over the limit of 64 KiB.")
	}
	if err != nil {
		return nil, engine.Errorf(engine.BadJSON, "The body did not arrive whole. Send it again.")
	}
	return data, nil
}

// ErrInternal stands in for any error that is no refusal, whose words are for the log alone.
var ErrInternal = engine.Errorf(engine.Internal, "The server met a fault of its own. Its log has the cause.")

// CodeOf returns a refusal's code, or "" for any other error.
func CodeOf(err error) engine.Code {
	if refusal, ok := errors.AsType[*engine.Error](err); ok {
		return refusal.Code
	}
	return ""
}

// Origin returns the address at which the caller reached this server.
func Origin(r *http.Request) string {
	// The header comes first, as a Lambda event's URL says https even behind a local gateway.
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	forwarded = strings.ToLower(strings.TrimSpace(forwarded))
	if forwarded == "https" || (forwarded != "http" && (r.TLS != nil || r.URL.Scheme == "https")) {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// Bearer returns "" only when there is no Authorization header. A header of
// any other form comes back whole, to be refused like any wrong token.
func Bearer(r *http.Request) string {
	header := strings.TrimSpace(r.Header.Get("Authorization"))
	if header == "" {
		return ""
	}
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") && token != "" {
		return strings.TrimSpace(token)
	}
	return "Authorization: " + header
}

// AsksForHouse reads the "opponents" of a request to queue.
func AsksForHouse(opponents string) (bool, error) {
	if opponents != "" && opponents != "house" {
		return false, engine.Errorf(engine.Invalid, `"opponents" must be "house", not %s. Leave it out to meet whoever else queues.`, engine.Quote(opponents))
	}
	return opponents != "", nil
}
