package browser

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/push"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

func (b *browser) requestsWith(part string) []string {
	return slices.DeleteFunc(b.requests(), func(url string) bool { return !strings.Contains(url, part) })
}

func (b *browser) wantNoWait() {
	b.t.Helper()
	if waits := b.requestsWith("wait="); len(waits) > 0 {
		b.t.Errorf("the page asked for %q", waits)
	}
}

func (b *browser) duel() match {
	return b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"hands": 2}})
}

// chat has Bo say a line.
func (m match) chat(text string) {
	must(m.b.api.Table(m.ID, m.Tokens[1].Token).Say(m.b.t.Context(), engine.Message{Text: text}))
}

// hear has Bo say a line, and waits for this page to show it.
func (m match) hear(b *browser, text string) {
	b.t.Helper()
	m.chat(text)
	b.until(`[...document.querySelectorAll("#story, #chat")].some(log => log.innerText.includes("` + text + `"))`)
}

// onBothPages runs a test on a seat's page and on a record. open takes the tab there.
func onBothPages(t *testing.T, test func(t *testing.T, open func(*browser, match))) {
	t.Run("seat", func(t *testing.T) {
		test(t, func(b *browser, m match) { b.sit(m.Seating, 1); b.see("#play-table", "Ada") })
	})
	t.Run("record", func(t *testing.T) { test(t, func(b *browser, m match) { b.visit(m.path()) }) })
}

func TestMovesAndChatArriveByPush(t *testing.T) {
	t.Parallel()
	spectator := newBrowser(t)
	m := spectator.duel()
	spectator.visit(m.path())
	ada := m.tabAt(1)
	m.act(engine.Move{Say: "I open."})
	ada.see("#story .move", "I open.")
	spectator.see("#moves", "I open.")
	m.hear(ada, "Your turn.")
	ada.typeInto("#chat-text", "So it is."+kb.Enter)
	spectator.see("#chat", "So it is.")
	m.finish()
	ada.until(gameIsOver)
	spectator.see("#position h2", "Final position")
	for _, tab := range []*browser{ada, spectator} {
		m.hear(tab, "Good game.")
		tab.wantNoWait()
	}
	if polls := spectator.requestsWith("/api/sessions/"); len(polls) > 0 {
		t.Errorf("the spectator asked for %q", polls)
	}
}

// fromElsewhere serves the pages from a second process on the same store, as on AWS. Its socket, if any, is the first's.
func fromElsewhere(t *testing.T, hasSocket bool) *browser {
	store, log := memory.New(), slog.New(slog.DiscardHandler)
	b := newBrowserOn(t, server.Config{Store: store})
	options := api.Options{Log: log, OnlySeatsWait: true}
	if first := b.url; hasSocket {
		gateway := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", strings.TrimPrefix(first, "http://")
			r.Out.Header.Del("Origin") // API Gateway takes any.
		}})
		t.Cleanup(gateway.Close)
		options.PushURL = func(*http.Request) string { return "ws" + strings.TrimPrefix(gateway.URL, "http") + push.Path }
	}
	tables := arena.New(arena.Config{Store: store, Games: catalog, Log: log})
	options.Pages = web.New(tables, log).WithSocket(options.PushURL).Serve
	front := httptest.NewServer(api.NewHandler(tables, options, api.All()))
	t.Cleanup(func() {
		b.visit("/") // That ends any held wait.
		front.Close()
	})
	b.url = front.URL
	return b
}

func TestASocketOnAnotherOriginPassesThePolicy(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := fromElsewhere(t, true)
		m := b.duel()
		open(b, m)
		m.hear(b, "From afar.")
		b.wantNoWait()
	})
}

func TestWithNoSocketThePagesWaitAndAskForItOnlyOnce(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := fromElsewhere(t, false)
		b.excuse("/api/push")
		m := b.duel()
		open(b, m)
		m.hear(b, "One.")
		m.hear(b, "Two.")
		b.eventually("a wait", func() bool { return len(b.requestsWith("wait=")) > 0 })
		if asked := b.requestsWith("/api/push"); len(asked) != 1 {
			t.Errorf("the page asked for %q", asked)
		}
	})
}

func TestAHiddenRecordLetsGoOfItsSocketButAHiddenSeatDoesNot(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	b.visit(m.path())
	g.untilSent("watch", 1)
	b.hide()
	g.untilOpen(0)
	m.chat("Welcome back.")
	b.reveal()
	b.see("#chat", "Welcome back.")

	b.sit(m.Seating, 1)
	g.untilSent("watch", 3)
	b.hide()
	m.hear(b, "Still there?")
	b.wantNoWait()
}

func TestTheSocketIsLetGoOnceChatHasClosed(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		g, m := b.throughGateway(), b.duel()
		b.hurryNaps()
		open(b, m)
		m.finish()
		m.hear(b, "Good game.")
		g.untilOpen(1)
		// The server's clock does not jump, so a late reply sets the page's back, and it must sleep again.
		sleptAfter := -1
		b.eventually("the socket to be let go", func() (isClosed bool) {
			if replies := eval[int](b, "performance.getEntriesByType('resource').length"); replies != sleptAfter {
				sleptAfter = replies
				b.sleepFor(engine.ChatAfterEnd + 2*clockGrain)
			}
			g.locked(func() { isClosed = len(g.sockets) == 0 })
			return isClosed
		})
		b.wantNoWait()
	})
}

func TestARecordOpenedAtAnEarlierStepLeadsBackToTheClock(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	m.act(engine.Move{})
	b.visit(m.path() + "?step=2")
	b.until("performance.getEntriesByType('resource').some(e => e.name.includes('/news'))")
	b.click("#to-live")
	b.see("#board .clock", "Time left")
}

func TestARecordThatIsTakenDownSaysSo(t *testing.T) {
	t.Parallel()
	const key = "the-operator-key-of-this-test"
	b := newBrowserOn(t, server.Config{Access: must(arena.ParseAccess("open", key))})
	b.excuse("404")
	m := b.duel()
	b.visit(m.path())
	m.hear(b, "Something rude.")
	request := must(http.NewRequestWithContext(t.Context(), http.MethodDelete, b.url+"/api"+m.path(), nil))
	request.Header.Set("Authorization", "Bearer "+key)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = reply.Body.Close()
	b.see("#trouble", "taken down")
}
