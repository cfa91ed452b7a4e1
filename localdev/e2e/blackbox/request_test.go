package blackbox

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/localdev/internal/checkout"
)

var client = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 32}}

// request is one call to the API. Headers are names and values in turn; an
// empty value removes the header.
type request struct {
	method, path, token, body string
	headers                   []string
}

// reply is the server's answer. Its checks return it, so that they chain.
type reply struct {
	t      *testing.T
	to     request
	status int
	header http.Header
	body   string
}

func get(t *testing.T, path, token string) reply {
	t.Helper()
	return request{method: "GET", path: path, token: token}.send(t)
}

func post(t *testing.T, path, token, body string, headers ...string) reply {
	t.Helper()
	return request{"POST", path, token, body, headers}.send(t)
}

func (r request) send(t *testing.T) reply {
	t.Helper()
	return r.start(t)()
}

// start sends the request in the background, and returns a wait for its reply.
func (r request) start(t *testing.T) func() reply {
	var (
		done   sync.WaitGroup
		answer reply
		err    error
	)
	done.Go(func() { answer, err = r.roundTrip(t) })
	return func() reply {
		t.Helper()
		done.Wait()
		if err != nil {
			t.Fatalf("%s %s: %v", r.method, r.path, err)
		}
		return answer
	}
}

// together sends all the requests at once, and returns their replies in order.
func together(t *testing.T, requests ...request) []reply {
	t.Helper()
	var waits []func() reply
	for _, r := range requests {
		waits = append(waits, r.start(t))
	}
	var replies []reply
	for _, wait := range waits {
		replies = append(replies, wait())
	}
	return replies
}

func (r request) roundTrip(t *testing.T) (reply, error) {
	checkout.DependOnSources()
	req, err := http.NewRequestWithContext(t.Context(), r.method, baseURL+r.path, strings.NewReader(r.body))
	if err != nil {
		return reply{}, err
	}
	if r.body != "" {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.token != "" {
		req.Header.Set("Authorization", "Bearer "+r.token)
	}
	for i := 0; i < len(r.headers); i += 2 {
		req.Header.Del(r.headers[i])
		if value := r.headers[i+1]; value != "" {
			req.Header.Set(r.headers[i], value)
		}
	}
	res, err := client.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	return reply{t, r, res.StatusCode, res.Header, string(body)}, err
}

func (r reply) String() string {
	return fmt.Sprintf("%s %s %.300q\ngot %d %.3000s", r.to.method, r.to.path, r.to.body, r.status, r.body)
}

func decode[T any](r reply) T {
	r.t.Helper()
	var value T
	if err := json.Unmarshal([]byte(r.body), &value); err != nil {
		r.t.Fatalf("%v\n%v", err, r)
	}
	return value
}

// encode writes a value that is known to be plain JSON.
func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// eventually polls until the condition holds.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(250 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
