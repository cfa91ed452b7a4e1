package cli

import (
	"context"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

// The prefix holds a route's own word, to mislead whatever looks for that.
const prefix = "/sessions/parlor"

// behindProxy moves a world under the prefix, and counts the sockets that are opened there.
func behindProxy(t *testing.T, tellsPrefix bool) (_ agentWorld, sockets *atomic.Int64) {
	w, sockets := newAgentWorld(t), new(atomic.Int64)
	target, err := url.Parse(w.url)
	must(t, err)
	server := http.StripPrefix(prefix, httputil.NewSingleHostReverseProxy(target))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, prefix+"/") {
			t.Errorf("%s is outside the prefix", r.URL)
		}
		if tellsPrefix {
			r.Header.Set("X-Forwarded-Prefix", prefix)
		}
		if r.Header.Get("Upgrade") != "" {
			sockets.Add(1)
		}
		server.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	w.url = proxy.URL + prefix
	t.Setenv("PARLOR_URL", w.url+"/")
	return w, sockets
}

func (w agentWorld) fetch(address string) (status int, body string) {
	request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, address, nil)
	must(w.T, err)
	request.Header.Set("Accept", "text/html")
	reply, err := http.DefaultClient.Do(request)
	must(w.T, err)
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	must(w.T, err)
	return reply.StatusCode, string(data)
}

// anyAddress is an attribute that holds an address by its name, or by the look of its value.
var anyAddress = regexp.MustCompile(`\s(?:(?:href|src|action)=["']?([^"'\s>]*)|[\w-]+=["'](/[^"']*))`)

// routeOf is what a page has in common with its like, of which one visit is enough.
func routeOf(page *url.URL) string {
	return page.Path + "?" + regexp.MustCompile(`=[^&]*`).ReplaceAllString(page.RawQuery, "")
}

func TestEveryAddressOnEveryPageKeepsAProxysPrefix(t *testing.T) {
	w, _ := behindProxy(t, false)
	key, err := client.New(w.url, "").Register(t.Context(), "Nova")
	must(t, err)
	finished, live := w.botGame(engine.Spec{Game: "lucky-hand"}), w.table(engine.SeatSpec{Open: true}).ID
	_, err = client.New(w.url, key).Join(t.Context(), live, "")
	must(t, err)
	w.table(engine.SeatSpec{Open: true})
	event, err := client.New(w.url, "").CreateTournament(t.Context(), tournament.Plan{Title: "Cup", Game: "lucky-hand", Agents: []string{"Nova"}, Bots: []string{"odds"}, Rounds: 1})
	must(t, err)

	const lost = "/no/such/page"
	queue, seen := []string{w.url + "/", w.url + lost}, map[string]bool{}
	for _, unlinked := range []string{"/play", "/table", "/log", "/frames", "/news"} {
		queue = append(queue, w.url+"/sessions/"+finished+unlinked, w.url+"/sessions/"+live+unlinked)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		page, err := url.Parse(queue[0])
		must(t, err)
		status, body := w.fetch(queue[0])
		if (status != http.StatusOK) != (page.Path == prefix+lost) {
			t.Errorf("%s gave %d", page, status)
		}
		if !strings.HasPrefix(strings.TrimSpace(body), "<") {
			continue
		}
		for _, found := range anyAddress.FindAllStringSubmatch(body, -1) {
			link, err := page.Parse(html.UnescapeString(found[1] + found[2]))
			must(t, err)
			if link.Host == page.Host && !seen[routeOf(link)] {
				seen[routeOf(link)], queue = true, append(queue, link.String())
			}
		}
	}
	for _, path := range []string{"/docs", "/leaderboard", "/agents/Nova", "/games/holdem", "/tournaments/" + event.ID, "/llms.txt", "/sessions/" + finished + "/record.txt"} {
		if !seen[prefix+path+"?"] {
			t.Errorf("no link led to %s", path)
		}
	}
}

func TestTheClientAndTheCommandsWorkUnderAPrefix(t *testing.T) {
	w, sockets := behindProxy(t, false)
	seating, err := client.New(w.url, "").Create(t.Context(), engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}})
	must(t, err)
	played := make(chan error)
	go func() {
		_, err := client.New(w.url, "").Table(seating.ID, seating.Tokens[0].Token).Play(t.Context(), func(_ context.Context, view *engine.View) (engine.Move, error) {
			return view.DefaultAction.Move(), nil
		})
		played <- err
	}()
	page := w.url + "/sessions/" + seating.ID
	out, err := run(t, w.args("--session", page, "--name", "Bo")...)
	must(t, err)
	must(t, <-played)
	wantAll(t, out, "Finished "+page)
	if sockets.Load() == 0 {
		t.Error("no socket was opened")
	}
	out, err = run(t, "verify", page, w.url+"/api/sessions/"+seating.ID)
	must(t, err)
	wantAll(t, out, "2 verified")
	if ids := exportedIDs(t, "--server", w.url); len(ids) != 1 || ids[0] != seating.ID {
		t.Errorf("export gave %q", ids)
	}
}

func TestAbsoluteAddressesHaveThePrefixThatAProxyNames(t *testing.T) {
	w, _ := behindProxy(t, true)
	record := "/sessions/" + w.botGame(engine.Spec{Game: "lucky-hand"})
	host := strings.TrimSuffix(strings.TrimPrefix(w.url, "http://"), prefix)
	for _, path := range []string{"/", "/llms.txt", "/openapi.json", "/api/push", record, record + "/record.txt"} {
		_, body := w.fetch(w.url + path)
		if all, prefixed := strings.Count(body, host), strings.Count(body, host+prefix); all == 0 || prefixed != all {
			t.Errorf("%s has %d absolute addresses, and %d with the prefix", path, all, prefixed)
		}
	}
	_, home := w.fetch(w.url + "/")
	wantAll(t, home, `href="`+prefix+`/docs"`) // It holds though the home page is served without its slash.
}
