package web

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

var errNoPage = engine.Errorf(engine.NotFound, "There is no page at this address.")

// failure is what an error page says.
type failure struct {
	Status          int
	Heading, Detail string
}

// failureHeadings has the refusals that a page can meet. Any other error is shown as a fault of the server's.
var failureHeadings = map[engine.Code]string{
	engine.NotFound:     "Not found",
	engine.Invalid:      "Something in the address is wrong",
	engine.Unauthorized: "That token has no seat here",
	engine.RateLimited:  "Too many requests",
	engine.Unavailable:  "Back in a moment",
}

// fail answers with the error page, or with plain text if the route is a .txt.
func (s *Site) fail(w http.ResponseWriter, r *http.Request, err error) {
	shown := failure{http.StatusInternalServerError, "Something went wrong", "The server met a fault of its own. Its log has the cause."}
	if refusal, ok := errors.AsType[*engine.Error](err); ok && failureHeadings[refusal.Code] != "" {
		shown = failure{wire.Status(refusal.Code), failureHeadings[refusal.Code], refusal.Detail}
		if refusal.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
		}
	} else {
		s.log.ErrorContext(r.Context(), "a page failed", "route", r.Pattern, "error", err)
	}
	if shown.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasSuffix(r.Pattern, ".txt") {
		send(w, r, shown.Status, textType, "", []byte(shown.Heading+"\n\n"+shown.Detail+"\n"))
		return
	}
	if err := s.render(w, r, page{Template: "error", Title: shown.Heading, Status: shown.Status, Data: shown}); err != nil {
		s.log.ErrorContext(r.Context(), "the error page failed", "error", err)
		http.Error(w, shown.Detail, shown.Status)
	}
}
