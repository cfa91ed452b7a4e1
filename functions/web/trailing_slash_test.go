package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestAPageWithATrailingSlashIsSentToThePage(t *testing.T) {
	for path, want := range map[string]string{
		"/docs/": "../docs", "/leaderboard/?game=holdem": "../leaderboard?game=holdem", "/sessions/abc/?step=3": "../abc?step=3",
		"/sessions/abc/play/": "../play", "/tournaments/": "../tournaments", "/agents/a%3Fb:c/": "../a%3Fb:c",
	} {
		if reply := askSite("GET", path); reply == nil || reply.Code != http.StatusMovedPermanently || reply.Header().Get("Location") != want {
			t.Errorf("%s gave %+v, want a redirect to %s", path, reply, want)
		}
	}
	for _, path := range []string{"/nowhere/", "/sessions/", "/api/games/", "http://parlor.example//elsewhere.example/"} {
		if reply := askSite("GET", path); reply != nil {
			t.Errorf("%s, which is no page, gave %d", path, reply.Code)
		}
	}
}

func TestATextRecordIsRefusedInText(t *testing.T) {
	for path, status := range map[string]int{"/sessions/abc/record.txt": 404, "/sessions/abc/record.txt?after=x": 422} {
		reply := askSite("GET", path, "Accept", "text/html")
		if reply.Code != status || reply.Header().Get("Content-Type") != textType || strings.Contains(reply.Body.String(), "<") {
			t.Errorf("%s gave %d with %v: %s", path, reply.Code, reply.Header(), reply.Body)
		}
	}
}
