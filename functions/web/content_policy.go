package web

import (
	"net/http"
	"net/url"
	"strings"
)

// WithSocket lets the pages connect to the push socket. It takes the same
// function as api.Options.PushURL, nil included. Call it before the site serves.
func (s *Site) WithSocket(pushURL func(*http.Request) string) *Site {
	s.pushURL = pushURL
	return s
}

func (s *Site) contentPolicy(r *http.Request) string {
	connect := "'self'"
	if s.pushURL != nil { // Even on the same host, not every browser takes 'self' to cover a socket.
		connect = strings.TrimSpace(connect + " " + socketOrigin(s.pushURL(r)))
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src " + connect +
		"; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
}

// socketOrigin is empty if a policy cannot name the host, as with an IPv6 address.
func socketOrigin(address string) string {
	socket, err := url.Parse(address)
	if err != nil || (socket.Scheme != "ws" && socket.Scheme != "wss") {
		return ""
	}
	// The host may come from the caller's Host header, in which ";" and "*" are legal.
	host := strings.ToLower(socket.Host)
	if host == "" || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-:") != "" {
		return ""
	}
	return socket.Scheme + "://" + host
}
