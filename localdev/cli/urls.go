package cli

import (
	"net/netip"
	"net/url"
	"strings"
)

// splitSessionURL reads the address of a session's page, or of its API route.
func splitSessionURL(address string) (server, id string, ok bool) {
	return splitURL(address, "/sessions/")
}

// splitURL reads an address in which an id follows folder.
func splitURL(address, folder string) (server, id string, ok bool) {
	link, err := url.Parse(strings.TrimSpace(address))
	if err != nil || link.Scheme == "" || link.Host == "" {
		return "", "", false
	}
	at := strings.LastIndex(link.Path, folder) // A proxy's prefix may hold it too.
	if at < 0 {
		return "", "", false
	}
	id, _, _ = strings.Cut(link.Path[at+len(folder):], "/")
	base := url.URL{Scheme: link.Scheme, Host: link.Host, Path: strings.TrimSuffix(link.Path[:at], "/api")}
	return base.String(), id, id != ""
}

func isOnThisComputer(address string) bool {
	link, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(link.Hostname())
	return ip.IsLoopback() || link.Hostname() == "localhost"
}
