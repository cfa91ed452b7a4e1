package cli

import (
	"net/url"
	"strings"
)

// splitSessionURL reads the address of a session's page, or of its API route.
func splitSessionURL(address string) (server, id string, ok bool) {
	link, err := url.Parse(strings.TrimSpace(address))
	if err != nil || link.Scheme == "" || link.Host == "" {
		return "", "", false
	}
	prefix, rest, _ := strings.Cut(link.Path, "/sessions/")
	id, _, _ = strings.Cut(rest, "/")
	base := url.URL{Scheme: link.Scheme, Host: link.Host, Path: strings.TrimSuffix(prefix, "/api")}
	return base.String(), id, id != ""
}
