package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func TestOnLimitOutlastsAClientsPatience(t *testing.T) {
	calls, told := 0, 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls++; calls <= 3 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, `{"code":"rate_limited"}`)
	}))
	defer server.Close()
	parlor := client.New(server.URL, "key")
	parlor.Patience = 0
	if _, err := parlor.Queue(t.Context(), "game"); client.CodeOf(err) != engine.RateLimited {
		t.Errorf("without OnLimit it gave %v", err)
	}
	parlor.OnLimit = func(*client.Error) { told++ }
	if _, err := parlor.Queue(t.Context(), "game"); err != nil || told != 2 {
		t.Errorf("it gave %v, having told of %d refusals", err, told)
	}
}
