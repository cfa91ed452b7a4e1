package linearizable

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
)

// send makes one request, and returns the answer.
func send(ctx context.Context, method, url string, header http.Header, body, into any) string {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body) // Maps of plain values always encode.
	}
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(data))
	if err != nil {
		return err.Error()
	}
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return unknown
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	if response.StatusCode == http.StatusNoContent || err == nil && response.StatusCode < 300 && json.Unmarshal(data, into) == nil {
		return accepted
	}
	// The gateway's own errors have no code. The model takes Parlor's "internal" for a wrong answer.
	var problem struct{ Code string }
	if _ = json.Unmarshal(data, &problem); problem.Code == "unavailable" {
		return unknown
	}
	return cmp.Or(problem.Code, unknown)
}

type object = map[string]any

// request is safe to repeat. Its route is a method and a path.
type request struct {
	route, bearer, key string
	body               any

	// shows names the fields of a reply that are part of the answer.
	shows []string
}

// sendTo returns the answer, which is followed by the values that the request shows.
func (r request) sendTo(ctx context.Context, server string, into any) string {
	method, path, _ := strings.Cut(r.route, " ")
	header := http.Header{"Idempotency-Key": {r.key}}
	if r.bearer != "" {
		header.Set("Authorization", "Bearer "+r.bearer)
	}
	answer := send(ctx, method, server+path, header, r.body, into)
	if fields, ok := into.(*object); ok && answer == accepted {
		for _, name := range r.shows {
			answer += fmt.Sprint(" ", cmp.Or[any]((*fields)[name], 0))
		}
	}
	return answer
}

// showing is the answer to a request that was accepted, with the values that it shows.
func showing(values ...any) string {
	return strings.TrimSpace(fmt.Sprintln(append([]any{accepted}, values...)...))
}

// prepare makes a request that is no part of a race, and must succeed.
func prepare[Reply any](t *testing.T, c *cluster, r request) (reply Reply) {
	t.Helper()
	answer := unknown
	for try := 0; answer == unknown && try < mostTries; try++ {
		answer = r.sendTo(t.Context(), c.urls[entrances[0]], &reply)
	}
	if answer != accepted {
		t.Fatalf("%s: %s", r.route, answer)
	}
	return reply
}

const mostTries = 50

// A rule is a request's part of the model. It changes the state as the request
// should, and returns the answer that is owed.
type rule[State comparable] func(*State) string

// race is the history of some requests about one thing, of which the model keeps a State.
type race[State comparable] struct {
	*cluster
	t       *testing.T
	began   time.Time
	clients sync.WaitGroup

	callsMu sync.Mutex
	calls   []porcupine.Operation
	lines   []string
}

func newRace[State comparable](t *testing.T, c *cluster) *race[State] {
	return &race[State]{cluster: c, t: t, began: time.Now()}
}

// ask sends a request, through any entrance, until it is answered. Each try joins the history.
func (r *race[State]) ask(what request, owed rule[State]) string {
	for range mostTries {
		through, began := entrances[r.pick(len(entrances))], time.Since(r.began)
		answer := what.sendTo(r.t.Context(), r.urls[through], new(object))
		call := porcupine.Operation{Input: owed, Output: answer, Call: int64(began), Return: int64(time.Since(r.began))}
		line := fmt.Sprintf("%v to %v, %s: %+v: %s", began, time.Duration(call.Return), through, what, answer)
		if answer == unknown {
			call.Return = math.MaxInt64 // It may happen at any time, and after all else is as good as never.
		}
		r.callsMu.Lock()
		r.calls, r.lines = append(r.calls, call), append(r.lines, line)
		r.callsMu.Unlock()
		if answer != unknown {
			return answer
		}
	}
	r.t.Errorf("%s was never answered", what.route)
	return unknown
}

// start has a client take so many turns, each after a short pause.
func (r *race[State]) start(turns int, take func(turn int)) {
	r.clients.Go(func() {
		for turn := range turns {
			time.Sleep(time.Duration(r.pick(20)) * time.Millisecond)
			take(turn)
		}
	})
}

// judge returns an error if no one order of the calls explains their answers.
func (r *race[State]) judge(first State) error {
	r.clients.Wait()
	model := porcupine.Model{
		Init: func() any { return first },
		Step: func(before, owed, answer any) (bool, any) {
			state := before.(State)
			want := owed.(rule[State])(&state)
			return answer == want || answer == unknown, state
		},
	}
	history := strings.Join(r.lines, "\n")
	switch porcupine.CheckOperationsTimeout(model, r.calls, time.Minute) {
	case porcupine.Unknown:
		r.t.Fatalf("porcupine reached no verdict on this history:\n%s", history)
	case porcupine.Illegal:
		return fmt.Errorf("this is not linearizable:\n%s", history)
	}
	return nil
}
