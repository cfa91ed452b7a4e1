package api

import (
	"errors"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

// readBody reads the body as JSON whatever its Content-Type, which curl -d gets wrong.
func readBody[T any](r *http.Request, read func(*loose.Object) T) (T, error) {
	return readBodyOr("", r, read)
}

// readBodyOr reads ifEmpty in place of a body that was left out.
func readBodyOr[T any](ifEmpty string, r *http.Request, read func(*loose.Object) T) (T, error) {
	var none T
	data, err := wire.ReadBody(r)
	if err != nil {
		return none, err
	}
	if len(data) == 0 {
		data = []byte(ifEmpty)
	}
	object, err := loose.Parse(data)
	if err != nil {
		return none, err
	}
	return read(object), object.Err()
}

// query reads a request's query parameters. The first fault sticks, in err.
type query struct {
	url.Values
	err error
}

func queryOf(r *http.Request) *query { return &query{Values: r.URL.Query()} }

func (q *query) word(name string) string { return strings.ToLower(strings.TrimSpace(q.Get(name))) }

func (q *query) refuse(name, want string) {
	if q.err == nil {
		q.err = engine.Errorf(engine.Invalid, "The parameter %q must be %s, not %s.", name, want, engine.Quote(q.Get(name)))
	}
}

// count returns a whole number of at least least, or nil if it was left out.
func (q *query) count(name string, least int) *int {
	if q.word(name) == "" {
		return nil
	}
	number, err := strconv.Atoi(q.word(name)) // Out of range, it gives the nearest int.
	if (err != nil && !errors.Is(err, strconv.ErrRange)) || number < least {
		q.refuse(name, "a whole number from "+strconv.Itoa(least)+" up")
		return nil
	}
	return &number
}

func (q *query) limit(usual, most int) int {
	if limit := q.count("limit", 1); limit != nil {
		return min(*limit, most)
	}
	return usual
}

func (q *query) pageAfter() int {
	if after := q.count("after", 0); after != nil {
		return *after
	}
	return 0
}

func (s *server) waitOf(r *http.Request) (arena.Wait, error) {
	q := queryOf(r)
	wait := arena.Wait{After: q.count("after", 0), Heard: q.count("heard", 0), SeatsOnly: s.OnlySeatsWait}
	if q.Has("wait") {
		wait.For = longestWait
	}
	if text := q.word("wait"); text != "" {
		seconds, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(seconds) || seconds < 0 {
			q.refuse("wait", "a number of seconds from 0 up")
		}
		wait.For = time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	}
	if s.MaxWait != nil {
		wait.For = min(wait.For, *s.MaxWait)
	}
	return wait, q.err
}

// refuseAsSeat refuses a request that could not be read. It still visits the session, for
// three reasons: any request brings an away seat back, a wrong token should be reported
// first, and a refused move is sent the legal actions.
func (s *server) refuseAsSeat(r *http.Request, fault error, isMove bool) error {
	offer, err := s.arena.Offer(r.Context(), r.PathValue("id"), wire.Bearer(r))
	if err != nil {
		return err
	}
	if refusal, ok := errors.AsType[*engine.Error](fault); ok && isMove {
		refusal.Offer = offer
	}
	return fault
}
