package web

import (
	"net/http"
	"net/url"
	"path"
	"strings"
)

// isPageWithSlash reports whether an address would be a page's without its last slash.
func (s *Site) isPageWithSlash(r *http.Request) bool {
	bare, hasSlash := strings.CutSuffix(r.URL.Path, "/")
	if !hasSlash || bare != path.Clean(bare) {
		return false
	}
	_, pattern := s.mux().Handler(&http.Request{Method: r.Method, URL: &url.URL{Path: bare}})
	return pattern != ""
}

// redirectWithoutSlash gives a relative address, which holds behind a proxy that strips
// a prefix. http.Redirect would make it begin at the root.
func redirectWithoutSlash(w http.ResponseWriter, r *http.Request) {
	target := url.URL{Path: "../" + path.Base(r.URL.Path), RawQuery: r.URL.RawQuery}
	w.Header().Set("Location", target.String())
	w.WriteHeader(http.StatusMovedPermanently)
}
