//go:build linux

package faults

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// inbox is a webhook's receiver, which keeps the invitations that it is sent.
type inbox struct {
	url string

	mu        sync.Mutex
	bySession map[string][]delivery
}

type delivery struct {
	header http.Header
	body   []byte
}

func startInbox(t *testing.T) *inbox {
	in := &inbox{bySession: map[string][]delivery{}}
	server := httptest.NewServer(in)
	t.Cleanup(server.Close)
	in.url = server.URL
	return in
}

func (in *inbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var event struct {
		Type, Challenge string
		Session         struct{ ID string }
	}
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &event) != nil {
		return // Its sender was killed.
	}
	if _, _ = io.WriteString(w, event.Challenge); event.Type == "invited" {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.bySession[event.Session.ID] = append(in.bySession[event.Session.ID], delivery{r.Header, body})
	}
}

// has reports whether an invitation has come, signed with this secret.
func (in *inbox) has(session, secret string) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	verifier, err := webhooks.NewWebhook(secret)
	return err == nil && slices.ContainsFunc(in.bySession[session], func(d delivery) bool {
		return verifier.VerifyIgnoringTimestamp(d.body, d.header) == nil // A soak outlasts the five minutes allowed.
	})
}
