package interop

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

func TestThePackagePlaysByPushUnderAProxysPrefix(t *testing.T) {
	t.Parallel()
	server := localServer(t, "open")
	stripping := http.StripPrefix("/parlor", httputil.NewSingleHostReverseProxy(must(url.Parse(server))(t)))
	var sockets atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/parlor/") || r.URL.Query().Has("wait") {
			t.Errorf("the package asked for %s", r.URL)
		}
		if r.Header.Get("Upgrade") != "" {
			sockets.Add(1)
		}
		stripping.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	playWithPackage(t, server, proxy.URL+"/parlor/", headsUp(3600))
	if sockets.Load() == 0 {
		t.Error("no socket was opened")
	}
}
