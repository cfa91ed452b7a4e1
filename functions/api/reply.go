package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"sync"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

const problemType = "application/problem+json"

// problem is an error as RFC 9457 writes it.
type problem struct {
	Type         string          `json:"type"`
	Title        string          `json:"title"`
	Status       int             `json:"status"`
	Code         engine.Code     `json:"code" doc:"Stable, for programs."`
	Detail       string          `json:"detail" doc:"How to put the request right."`
	Turn         *int            `json:"turn,omitempty" doc:"The present turn, when a move is refused."`
	LegalActions []engine.Choice `json:"legal_actions,omitzero" doc:"What you may play instead, when a move is refused."`
}

// Refuse answers as the routes do, for a handler that stands beside them.
func Refuse(w http.ResponseWriter, r *http.Request, log *slog.Logger, err error) {
	(&server{Options: Options{Log: log}}).refuse(w, r, err)
}

func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal, ok := errors.AsType[*engine.Error](err)
	if !ok {
		s.Log.ErrorContext(r.Context(), "a request failed", "route", r.Pattern, "error", err)
		refusal = wire.ErrInternal
	}
	status := wire.Status(refusal.Code)
	body := problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: refusal.Code, Detail: refusal.Detail}
	if offer := refusal.Offer; offer != nil {
		body.Turn, body.LegalActions = &offer.Turn, offer.LegalActions
	}
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
	}
	if status == http.StatusTooManyRequests && r.Method == http.MethodGet {
		w.Header().Set("Connection", "close") // A refused wait or socket must not go on holding a file.
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, status, problemType, body)
	// Neither the path nor the detail is logged: both can repeat what the caller sent.
	s.Log.InfoContext(r.Context(), "refused", "route", r.Pattern, "status", status, "code", refusal.Code)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func writeJSON(w http.ResponseWriter, status int, contentType string, value any) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if err := json.NewEncoder(buffer).Encode(value); err != nil {
		panic(err)
	}
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(buffer.Len()))
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(buffer.Bytes()) // The caller has gone, and can ask again.
}
