package client_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// script answers with each reply in turn, and then with the last for ever.
type script struct {
	*client.Client

	mu       sync.Mutex
	arrivals []time.Time
	requests []string
}

func serve(t *testing.T, replies ...http.HandlerFunc) *script {
	s := new(script)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.arrivals, s.requests = append(s.arrivals, time.Now()), append(s.requests, r.Header.Get("Idempotency-Key")+" "+string(body))
		replies[min(len(s.arrivals), len(replies))-1](w, r)
	}))
	t.Cleanup(server.Close)
	s.Client = client.New(server.URL+"/", "key")
	return s
}

func (s *script) seen(t *testing.T, attempts int) (arrivals []time.Time, requests []string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.arrivals) != attempts {
		t.Fatalf("there were %d attempts, want %d", len(s.arrivals), attempts)
	}
	return s.arrivals, s.requests
}

func reply(status int, retryAfter, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

var ok = reply(200, "", `{}`)

func refusalOf(t *testing.T, s *script) *client.Error {
	t.Helper()
	_, err := s.Games(t.Context())
	refusal, isRefusal := errors.AsType[*client.Error](err)
	if !isRefusal {
		t.Fatalf("got %v, want a refusal", err)
	}
	return refusal
}

func TestAGatewaysOwnErrorsAreRetriedWithGrowingPauses(t *testing.T) {
	t.Parallel()
	s := serve(t, reply(429, "", `{"message":"Too Many Requests"}`), reply(500, "", ""), reply(502, "", "<html>"), reply(504, "", `"late"`), ok)
	if _, err := s.Games(t.Context()); err != nil {
		t.Fatal(err)
	}
	arrivals, _ := s.seen(t, 5)
	for i, at := range arrivals[1:] {
		if pause, least := at.Sub(arrivals[i]), 25*time.Millisecond<<i; pause < least {
			t.Errorf("pause %d was %v, want at least %v", i+1, pause, least)
		}
	}
}

func TestARetryWaitsForRetryAfter(t *testing.T) {
	t.Parallel()
	s := serve(t, reply(503, "1", `{"code":"unavailable"}`), ok)
	if _, err := s.Games(t.Context()); err != nil {
		t.Fatal(err)
	}
	if arrivals, _ := s.seen(t, 2); arrivals[1].Sub(arrivals[0]) < time.Second {
		t.Errorf("it paused for %v, want a second", arrivals[1].Sub(arrivals[0]))
	}
}

func TestARetryAfterBeyondItsPatienceIsHandedBackAtOnce(t *testing.T) {
	for _, header := range []string{"3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		s := serve(t, reply(429, header, `{"code":"rate_limited"}`))
		if refusal := refusalOf(t, s); refusal.Code != engine.RateLimited || refusal.RetryAfter.Round(time.Hour) != time.Hour {
			t.Errorf("with Retry-After: %s it got %#v", header, refusal)
		}
		s.seen(t, 1)
	}
}

func TestWhenPatienceRunsOutTheErrorGivesTheGatewaysStatus(t *testing.T) {
	s := serve(t, reply(502, "soon", "<html>"))
	s.Patience = 100 * time.Millisecond
	if refusal := refusalOf(t, s); refusal.Code != "" || !strings.Contains(refusal.Error(), "502 Bad Gateway") {
		t.Errorf("got %#v", refusal)
	}
}

func TestARefusalIsNotRetriedAndKeepsItsDetail(t *testing.T) {
	s := serve(t, reply(422, "", `{"code":"illegal_action","detail":"Call or fold.","turn":3,"legal_actions":[{"action":"call","turn":3}]}`), ok)
	refusal := refusalOf(t, s)
	if refusal.Error() != "Call or fold. (illegal_action)" || refusal.Turn != 3 || len(refusal.LegalActions) != 1 {
		t.Errorf("got %#v", refusal)
	}
	s.seen(t, 1)
}

func TestARetryIsTheSameRequestAndANewCallIsNot(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	for name, call := range map[string]func(*script) (any, error){
		"register":    func(s *script) (any, error) { return s.Register(ctx, "Nova") },
		"replace key": func(s *script) (any, error) { return s.ReplaceKey(ctx, "Nova") },
		"join":        func(s *script) (any, error) { return s.Join(ctx, "id", "Vera") },
		"queue":       func(s *script) (any, error) { return s.Queue(ctx, "lucky-hand") },
		"say":         func(s *script) (any, error) { return s.Table("id", "").Say(ctx, engine.Message{Text: "Hello."}) },
	} {
		s := serve(t, hangUp, ok)
		for range 2 {
			if _, err := call(s); err != nil {
				t.Fatal(name, err)
			}
		}
		if _, requests := s.seen(t, 3); requests[0] != requests[1] || requests[1] == requests[2] {
			t.Errorf("%s sent %q", name, requests)
		}
	}
}

func TestCancellingEndsTheRetries(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { cancel(); reply(503, "30", "")(w, r) })
	if _, err := s.Games(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
	s.seen(t, 1)
}

func TestABadURLOrAnotherKindOfServerIsNamed(t *testing.T) {
	for _, url := range []string{"", "127.0.0.1:1", "localhost:1", "ftp://127.0.0.1:1", "http://", "http://127.0.0.1:port"} {
		parlor := client.New(url, "")
		parlor.HTTP = nil // Nothing may be sent.
		if _, err := parlor.Games(t.Context()); err == nil || !strings.Contains(err.Error(), "is not a server's URL") {
			t.Errorf("%q gave %v", url, err)
		}
	}
	s := serve(t, reply(200, "", "<html>"))
	if _, err := s.Games(t.Context()); err == nil || !strings.Contains(err.Error(), "Parlor server") {
		t.Errorf("a page in place of JSON gave %v", err)
	}
	s.seen(t, 1)
}

func TestARedirectThatDropsTheRequestIsNoSuccess(t *testing.T) {
	s := serve(t,
		func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/moved", http.StatusMovedPermanently)
		},
		func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"sessions":[]}`) },
	)
	if _, err := s.Create(t.Context(), engine.Spec{}); err == nil || !strings.Contains(err.Error(), "/moved") {
		t.Errorf("got %v", err)
	}
	s.seen(t, 2)
}
