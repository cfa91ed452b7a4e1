package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// underPrefix sends the tab through a proxy that strips /parlor, and tells the server nothing.
func underPrefix(b *browser) {
	server := http.StripPrefix("/parlor", httputil.NewSingleHostReverseProxy(must(url.Parse(b.url))))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/parlor/") {
			b.t.Errorf("the page left the prefix for %s", r.URL)
		}
		server.ServeHTTP(w, r)
	}))
	b.t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	b.url = proxy.URL + "/parlor"
}

func (b *browser) wantLinksUnderPrefix() {
	b.t.Helper()
	for _, link := range eval[[]string](b, `[...document.links].map(link => link.href)`) {
		if !strings.HasPrefix(link, b.url+"/") {
			b.t.Errorf("the page links to %s", link)
		}
	}
}

func TestUnderAProxysPrefixFramesArriveAndFragmentsKeepTheirLinks(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	underPrefix(b)
	nova := client.New(b.url, must(b.api.Register(t.Context(), "Nova")))
	id := must(b.api.Create(t.Context(), engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Open: true}, {Open: true}}})).ID
	must(nova.Join(t.Context(), id, ""))
	b.visit("/sessions/" + id)
	b.typeInto("#join-name", "Ada")
	b.click("#join-start")
	b.see("#play-table", "Nova")

	// The seat's page is as deep as the fragments are, and the record is not.
	for page, log := range map[string]string{"/play": "#story", "": "#chat"} {
		b.visit("/sessions/" + id + page)
		b.see(".table", "Nova")
		must(nova.Table(id, "").Say(t.Context(), engine.Message{Text: "Hello at " + log}))
		b.see(log, "Hello at "+log)
		if link := eval[string](b, `[...document.querySelectorAll("`+log+` a.name")].at(-1).href`); link != b.url+"/agents/Nova" {
			t.Errorf("the new line links to %s", link)
		}
		b.wantLinksUnderPrefix()
	}
	b.wantNoWait()
}
