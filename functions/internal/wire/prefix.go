package wire

import (
	"net/http"
	"path"
	"strings"
)

const (
	longestPrefix = 200

	// These need no quoting in a URL, a page or a shell command.
	prefixLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/"
)

// Prefix returns the path under which a proxy says that it serves this server,
// such as /parlor. It is "" if there is none, or if it is not a plain path.
func Prefix(r *http.Request) string {
	prefix := strings.TrimSuffix(strings.TrimSpace(r.Header.Get("X-Forwarded-Prefix")), "/")
	if len(prefix) < 2 || len(prefix) > longestPrefix || prefix[0] != '/' || prefix != path.Clean(prefix) || strings.Trim(prefix, prefixLetters) != "" {
		return ""
	}
	return prefix
}

// BaseURL returns what the caller puts before a route's path to reach this server.
func BaseURL(r *http.Request) string { return Origin(r) + Prefix(r) }
