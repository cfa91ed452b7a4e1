package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestThePolicyAllowsTheSocketsOriginAndNoMore(t *testing.T) {
	for address, want := range map[string]string{
		"wss://Sockets.example/live?x=1": "'self' wss://sockets.example",
		"ws://127.0.0.1:8080/api/socket": "'self' ws://127.0.0.1:8080",
		"ws://[::1]:8080/api/socket":     "'self'",
		"ws://*/api/socket":              "'self'",
		"ws://a;sandbox/api/socket":      "'self'",
		"https://sockets.example":        "'self'",
		"":                               "'self'",
	} {
		reply := httptest.NewRecorder()
		emptySite().WithSocket(func(*http.Request) string { return address }).Serve(reply, httptest.NewRequest("GET", "/", nil))
		if policy := reply.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "; connect-src "+want+"; form-action") {
			t.Errorf("%q gave %s, want %s", address, policy, want)
		}
	}
}
