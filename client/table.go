package client

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"

	"github.com/parlor/parlor/engine"
)

// Table is one session, as one seat or a spectator deals with it.
type Table struct {
	client *Client
	topic
	path string

	lastSeen *atomic.Pointer[snapshot]
}

// Table returns a handle on a session. With no token, it uses the client's key.
func (c *Client) Table(sessionID, token string) *Table {
	if token == "" {
		token = c.key
	}
	return &Table{client: c, topic: topic{sessionID, token}, path: sessionPath(sessionID), lastSeen: new(atomic.Pointer[snapshot])}
}

// View returns the session as it is now.
func (t *Table) View(ctx context.Context) (*engine.View, error) {
	seen, err := t.fetch(ctx, t.read(""))
	if err != nil {
		return nil, err
	}
	seen.needsRecheck.Store(true)
	return t.show(seen), nil
}

func (t *Table) read(rest string) request {
	return request{method: http.MethodGet, path: t.path + rest, bearer: t.bearer}
}

// fetch also gives the reply to the table's watch, so that no older frame can pass for news.
func (t *Table) fetch(ctx context.Context, r request) (*snapshot, error) {
	asked := nextTick()
	seen, err := call[snapshot](ctx, t.client, r)
	if err == nil {
		t.client.push.update(t.topic, func(w *watch) {
			w.takeReply(seen, asked)
			w.keepLonger()
		})
	}
	return seen, err
}

func (t *Table) show(seen *snapshot) *engine.View {
	t.lastSeen.Store(seen)
	return seen.view()
}

func isToActOrEnded(view *engine.View) bool { return len(view.LegalActions) > 0 || view.Status.Ended() }

// Act plays a move, which must name its turn, and returns the session after it.
func (t *Table) Act(ctx context.Context, move engine.Move) (*engine.View, error) {
	if move.Turn == nil {
		return nil, errors.New("a move needs its Turn, or a retry could play it twice")
	}
	return t.post(ctx, move, "")
}

func (t *Table) post(ctx context.Context, move any, query string) (*engine.View, error) {
	seen, err := t.fetch(ctx, request{method: http.MethodPost, path: t.path + "/actions" + query, bearer: t.bearer, body: move})
	if err != nil {
		// The turn may be over, or the move played after all.
		if last := t.lastSeen.Load(); last != nil {
			last.needsRecheck.Store(true)
		}
		t.client.push.update(t.topic, (*watch).requireRead)
		return nil, err
	}
	return t.show(seen), nil
}

// Say sends a message, and returns its step. It waits out the limit on messages
// only if that can lift with no move from this seat. If the seat's voice was private
// when this Table last saw the session, the message is for that turn alone, so
// that no delay or retry can make it public.
func (t *Table) Say(ctx context.Context, message engine.Message) (*engine.Step, error) {
	if seen := t.lastSeen.Load(); message.Turn == nil && seen != nil && seen.isPrivate {
		message.Turn = new(seen.turn)
	}
	return call[engine.Step](ctx, t.client, request{
		method: http.MethodPost, path: t.path + "/messages", bearer: t.bearer, idempotencyKey: rand.Text(), body: message,
		isFinal: func(err error) bool {
			if isLimited := CodeOf(err) == engine.RateLimited; !isLimited || message.Turn != nil {
				return isLimited
			}
			view, err := t.View(ctx)
			return err == nil && (isToActOrEnded(view) || view.Voice.Private)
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

// Review returns a finished game's moves, graded against its solver. It is refused as
// engine.NotReviewable if the game has no solver, is not finished or withholds its seed.
func (t *Table) Review(ctx context.Context) (*engine.Review, error) {
	return call[engine.Review](ctx, t.client, t.read("/review"))
}

func sessionPath(id string) string { return "/api/sessions/" + url.PathEscape(id) }
