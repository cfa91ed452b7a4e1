package browser

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/localdev/internal/server"
)

func TestAWhisperReachesOnlyTheSeatThatWasChosen(t *testing.T) {
	t.Parallel()
	spectator := newBrowser(t)
	m := spectator.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo", "Cy"), Talk: engine.TalkWhispers})
	spectator.visit(m.path())
	ada, bo, cy := m.tabAt(1), m.tabAt(2), m.tabAt(3)
	bo.wantAll("#chat-to option", "text", "Say to all", "Whisper to [guest] Ada", "Whisper to [guest] Cy")
	bo.choose("#chat-to", "3")
	bo.see("#voice", "Only Cy")
	bo.typeInto("#chat-text", "Between us."+kb.Enter)
	cy.see(".bubble", "Whispers to seat 3 Between us.")
	bo.typeInto("#chat-text", "With my move.")
	bo.lookEverywhere("whisper")
	bo.click("#choices [value=check]")
	cy.see("#story .move .whisper", "With my move.")
	for _, other := range []*browser{ada, spectator} {
		other.see("main .log .move", "Whispered to Cy")
		other.until(`!/Between us|With my move/.test(document.body.textContent)`)
	}
}

func TestAGoodbyeAfterTheEndArrives(t *testing.T) {
	t.Parallel()
	withAndWithoutSocket(t, func(t *testing.T, prepare func(*gateway)) {
		onBothPages(t, func(t *testing.T, open func(*browser, match)) {
			b := newBrowser(t)
			prepare(b.throughGateway())
			m := b.duel()
			open(b, m)
			m.finish()
			b.see(".verdict", " ")
			m.hear(b, "Good game.")
			open(b, m) // Nor need the page have seen the end.
			m.hear(b, "Again?")
		})
	})
}

func TestMissedTurnsBringAWarningAndThenTheTruth(t *testing.T) {
	b := newBrowser(t)
	spec := headsUp("lucky-hand")
	spec.TurnSeconds = new(2)
	b.sitAt(spec)
	b.see("#lapses", "your last move was played for you. Miss two more in a row, and the game is played to its end without you.")
	b.see("#lapses", "Miss one more")
	b.until(gameIsOver)
	b.see("#lapses", "You missed three turns in a row, so the rest of the game was played for you.")
}

func TestARefusedLineIsExplainedUntilItCanBeSent(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("429")
	m := b.duel()
	for i := range 10 {
		m.chat(fmt.Sprint("Line ", i))
	}
	m.sitToAct(b)
	b.typeInto("#chat-text", "Eleven."+kb.Enter)
	b.see("#chat-refusal", "That is all the chat that you may send in one turn.")
	m.act(engine.Move{})
	b.until(textOf("#chat-refusal") + ` === ""`)
	b.typeInto("#chat-text", kb.Enter)
	b.see("#story", "Eleven.")
}

func TestASlowMoveShowsThatItIsUnderWayAndALateOneIsExplainedForATurn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("409")
	release := make(chan struct{})
	b.throughProxy(func(r *http.Request) bool {
		if r.Method == http.MethodPost {
			<-release
		}
		return true
	})
	m := b.duel()
	m.sitToAct(b)
	b.click("#choices [value=bet]")
	b.until(`getComputedStyle(document.querySelector("[aria-busy=true] [value=bet]"), "::before").content === '""'`)
	b.screenshot("play-busy")
	m.act(engine.Move{})
	close(release)
	b.see("#refusal", "That came too late")
	b.see("#prompt", "Waiting for Ada")
	m.act(engine.Move{})
	b.until(textOf("#refusal") + ` === ""`)
}

// sibling is another tab of the same profile, and so shares its six connections.
func (b *browser) sibling() *browser {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatal(err)
	}
	return &browser{t: b.t, ctx: ctx, url: b.url, api: b.api}
}

func TestSeatsInHiddenTabsHoldNoConnectionThatAMoveNeeds(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	var held atomic.Int32
	b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Query().Has("wait") {
			held.Add(1)
			defer held.Add(-1)
		}
		server.ServeHTTP(w, r)
	}).withoutSocket()
	var tab *browser
	var last match
	for range 6 {
		tab, last = b.sibling(), b.duel()
		tab.sit(last.Seating, 1)
		b.eventually("the tab to wait", func() bool { return held.Load() == 1 })
		tab.hide()
		b.eventually("the hidden tab to let go", func() bool { return held.Load() == 0 })
	}
	b.sitAt(headsUp("lucky-hand"))
	b.move(b.clickSafeMove)
	last.act(engine.Move{})
	tab.until(`document.title.startsWith("● Your move")`)
}

func TestTheTitleAndThePageSayWhatHasBecomeOfTheTable(t *testing.T) {
	const key = "the-key-of-the-operator-who-takes-down"
	b := newBrowserOn(t, server.Config{Access: must(arena.ParseAccess("open", key))})
	b.excuse("404")
	wantTitle := func(start string) {
		t.Helper()
		b.until(fmt.Sprintf("document.title.startsWith(%q)", start))
	}
	m := b.duel()
	b.sit(m.Seating, 1)
	b.see("#prompt", "Waiting for Bo")
	wantTitle("Lucky Hand")
	m.act(engine.Move{})
	wantTitle("● Your move")
	if err := client.New(b.url, key).TakeDown(t.Context(), m.ID); err != nil {
		t.Fatal(err)
	}
	wantTitle("Taken down")
	if words := b.text("main"); strings.Contains(words, "Your move") || !strings.Contains(words, "Start another") {
		t.Errorf("the page says %q", words)
	}
	b.lookEverywhere("play-taken-down")

	b.sitAt(engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}, JoinSeconds: new(2)})
	wantTitle("Cancelled")
	b.see("#turn", "Start another")
	b.lookEverywhere("play-cancelled")
}

func TestNewsThatArrivesAfterATakeDownDoesNotBringTheTableBack(t *testing.T) {
	t.Parallel()
	const key = "the-key-of-the-operator-who-takes-down"
	b := newBrowserOn(t, server.Config{Access: must(arena.ParseAccess("open", key))})
	b.excuse("404")
	var isSlow, isHeld atomic.Bool
	release := make(chan struct{})
	b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !isSlow.Load() || !strings.HasSuffix(r.URL.Path, "/news") {
			server.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		isHeld.Store(true)
		select {
		case <-release:
		case <-t.Context().Done():
		}
		maps.Copy(w.Header(), reply.Header())
		_, _ = reply.Body.WriteTo(w)
	})
	b.beforeEachPage(`{
		const parse = DOMParser.prototype.parseFromString;
		DOMParser.prototype.parseFromString = function (...given) { window.hasNews = true; return parse.apply(this, given); };
	}`)
	m := b.duel()
	b.sit(m.Seating, 1)
	b.see("#prompt", "Waiting for Bo")
	m.hear(b, "Ready?")
	isSlow.Store(true)
	m.act(engine.Move{})
	b.eventually("the news to be held", isHeld.Load)
	must(0, client.New(b.url, key).TakeDown(t.Context(), m.ID))
	b.see("main", "has been taken down")

	eval[bool](b, "window.hasNews = false")
	close(release)
	b.until("window.hasNews")
	if !eval[bool](b, `document.querySelector("#play").hidden && document.title.startsWith("Taken down")`) {
		t.Errorf("the page says %q", b.text("main"))
	}
}
