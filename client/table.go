package client

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/engine"
)

// Table is one session, as one seat or a spectator deals with it.
type Table struct {
	client *Client
	path   string
	bearer string

	lastSeen *atomic.Pointer[engine.View]
}

// Table returns a handle on a session. With no token, it uses the client's key.
func (c *Client) Table(sessionID, token string) *Table {
	if token == "" {
		token = c.key
	}
	return &Table{client: c, path: sessionPath(sessionID), bearer: token, lastSeen: new(atomic.Pointer[engine.View])}
}

const (
	waitQuery = "?wait=25"

	// leastWait spaces out the requests to a server that answers waits early.
	leastWait = 500 * time.Millisecond
)

// View returns the session as it is now.
func (t *Table) View(ctx context.Context) (*engine.View, error) { return t.view(ctx, "") }

func (t *Table) view(ctx context.Context, query string) (*engine.View, error) {
	return t.callForView(ctx, request{method: http.MethodGet, path: t.path + query, bearer: t.bearer})
}

func (t *Table) callForView(ctx context.Context, r request) (*engine.View, error) {
	view, err := call[engine.View](ctx, t.client, r)
	if err == nil {
		t.lastSeen.Store(&engine.View{Turn: view.Turn, Voice: view.Voice})
	}
	return view, err
}

// Wait returns the session once this seat is to act, or the session has ended.
func (t *Table) Wait(ctx context.Context) (*engine.View, error) {
	return t.waitUntil(ctx, waitQuery, callsForAnswer)
}

// WaitAfter returns the session once it has a step past seq, or has ended.
func (t *Table) WaitAfter(ctx context.Context, seq int) (*engine.View, error) {
	return t.waitUntil(ctx, waitAfterQuery(seq), func(view *engine.View) bool { return view.Seq > seq || view.Status.Ended() })
}

// WaitForNews is WaitAfter from a view that this seat has seen. It also returns
// once a private message has reached the seat, which adds no step.
func (t *Table) WaitForNews(ctx context.Context, seen *engine.View) (*engine.View, error) {
	return t.waitUntil(ctx, waitAfterQuery(seen.Seq)+"&heard="+strconv.Itoa(seen.AsidesHeard), func(view *engine.View) bool {
		return view.Seq > seen.Seq || view.Status.Ended() || view.AsidesHeard > seen.AsidesHeard
	})
}

func waitAfterQuery(seq int) string { return waitQuery + "&after=" + strconv.Itoa(seq) }

func (t *Table) waitUntil(ctx context.Context, query string, isReady func(*engine.View) bool) (*engine.View, error) {
	for {
		began := time.Now()
		view, err := t.view(ctx, query)
		if err != nil || isReady(view) {
			return view, err
		}
		if err := pause(ctx, leastWait-time.Since(began)); err != nil {
			return nil, err
		}
	}
}

func callsForAnswer(view *engine.View) bool { return len(view.LegalActions) > 0 || view.Status.Ended() }

// Act plays a move, which must name its turn, and returns the session after it.
func (t *Table) Act(ctx context.Context, move engine.Move) (*engine.View, error) {
	return t.act(ctx, move, "")
}

func (t *Table) act(ctx context.Context, move engine.Move, query string) (*engine.View, error) {
	if move.Turn == nil {
		return nil, errors.New("a move needs its Turn, or a retry could play it twice")
	}
	return t.callForView(ctx, request{method: http.MethodPost, path: t.path + "/actions" + query, bearer: t.bearer, body: move})
}

// Say sends a message, and returns its step. It waits out the limit on messages
// only if that can lift with no move from this seat. If the seat's voice was private
// when this Table last saw the session, the message is for that turn alone, so
// that no delay or retry can make it public.
func (t *Table) Say(ctx context.Context, message engine.Message) (*engine.Step, error) {
	if seen := t.lastSeen.Load(); message.Turn == nil && seen != nil && seen.Voice.Private {
		message.Turn = &seen.Turn
	}
	return call[engine.Step](ctx, t.client, request{
		method: http.MethodPost, path: t.path + "/messages", bearer: t.bearer, idempotencyKey: rand.Text(), body: message,
		hopeless: func(err error) bool {
			if isLimited := CodeOf(err) == engine.RateLimited; !isLimited || message.Turn != nil {
				return isLimited
			}
			view, err := t.View(ctx)
			return err == nil && (callsForAnswer(view) || view.Voice.Private)
		},
	})
}

// Steps returns every step so far, oldest first.
func (t *Table) Steps(ctx context.Context) ([]engine.Step, error) {
	var steps []engine.Step
	for after := 0; ; {
		var page struct {
			Steps     []engine.Step `json:"steps"`
			NextAfter *int          `json:"next_after"`
		}
		path := t.path + "/steps?limit=1000&after=" + strconv.Itoa(after)
		if err := t.client.do(ctx, request{method: http.MethodGet, path: path, bearer: t.bearer}, &page); err != nil {
			return nil, err
		}
		if steps = append(steps, page.Steps...); page.NextAfter == nil {
			return steps, nil
		}
		after = *page.NextAfter
	}
}

// Transcript returns a page of the game in words, from the step that follows
// after. Pass its Seq as after for the next page, or for what happens later.
func (t *Table) Transcript(ctx context.Context, after int) (*engine.Transcript, error) {
	return call[engine.Transcript](ctx, t.client, request{method: http.MethodGet, path: t.path + "/transcript?after=" + strconv.Itoa(after), bearer: t.bearer})
}

func sessionPath(id string) string { return "/api/sessions/" + url.PathEscape(id) }
