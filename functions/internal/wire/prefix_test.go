package wire

import (
	"net/http"
	"strings"
	"testing"
)

func TestOnlyAPlainPathIsTakenAsAPrefix(t *testing.T) {
	prefixes := map[string]string{"/parlor": "/parlor", " /games/v1.2_x-~/ ": "/games/v1.2_x-~"}
	for _, wrong := range []string{
		"", "/", "//", "parlor", "//elsewhere.example", `/\elsewhere.example`, "@elsewhere.example", "https://elsewhere.example",
		"/a/../b", "/..", "/%2e%2e", "/a//b", "/a?b", "/a#b", "/a b", "/a, /b", `/a"b`, "/a'b", "/$(id)", "/é", "/" + strings.Repeat("a", 200),
	} {
		prefixes[wrong] = ""
	}
	for header, want := range prefixes {
		r := &http.Request{Header: http.Header{"X-Forwarded-Prefix": {header}, "X-Forwarded-Proto": {"https"}}, Host: "example.org"}
		if got := BaseURL(r); got != "https://example.org"+want {
			t.Errorf("%q gave %q", header, got)
		}
	}
}
