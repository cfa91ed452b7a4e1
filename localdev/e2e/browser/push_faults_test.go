package browser

import (
	"bytes"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/parlor/parlor/engine"
)

// clockGrain is how finely a Date header tells a page the server's time.
const clockGrain = time.Second

func (b *browser) beforeEachPage(script string) {
	must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
}

// hurryNaps has later pages read their clock ten times a second, and not every five seconds.
func (b *browser) hurryNaps() {
	b.beforeEachPage(`for (const name of ["setTimeout", "setInterval"]) {
		const set = window[name];
		window[name] = (task, ms) => set(task, ms === 5000 ? 100 : ms);
	}`)
}

// hurryAnswers is a script that gives a socket one second to answer, and not ten, until hurried is false.
const hurryAnswers = `{
	const set = setTimeout;
	window.hurried = true;
	setTimeout = (task, ms) => set(task, ms === 10000 && hurried ? 1000 : ms);
}`

func shiftClock(by time.Duration) string {
	return fmt.Sprintf(`{ const now = Date.now; Date.now = () => now() + %d; }`, by.Milliseconds())
}

// sleepFor does to the page what a computer's sleep does: the clock jumps, and the timers do not.
func (b *browser) sleepFor(span time.Duration) { eval[bool](b, shiftClock(span)+"true") }

func isView(frame []byte) bool { return bytes.Contains(frame, []byte(`"type":"session"`)) }

func dropAll([]byte) [][]byte { return nil }

func replaceViews(with ...[]byte) func([]byte) [][]byte {
	return func(frame []byte) [][]byte {
		if isView(frame) {
			return with
		}
		return [][]byte{frame}
	}
}

func TestACutSocketLosesNothing(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		g, m := b.throughGateway(), b.duel()
		open(b, m)
		g.untilSent("watch", 1)
		m.hear(b, "Before.")
		g.alterFrames(dropAll)
		m.act(engine.Move{Say: "During."})
		g.cut()
		g.alterFrames(nil)
		b.see("main", "During.")
		m.hear(b, "After.")
		for _, line := range []string{"Before.", "During.", "After."} {
			b.wantSaid("#story, #chat .log", line, 1)
		}
		b.wantNoWait()
	})
}

func TestOldFramesDoNotUndoNewOnes(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	var newestFirst [][]byte
	g.alterFrames(func(frame []byte) [][]byte {
		newestFirst = append([][]byte{frame}, newestFirst...)
		return slices.Concat(newestFirst, newestFirst)
	})
	b.sit(m.Seating, 1)
	g.untilSent("watch", 1)
	m.hear(b, "Go on.")
	m.finish()
	b.until(gameIsOver)
	m.hear(b, "Good game.")
	b.wantAll("#choices button", "innerText")
	b.wantSaid("#story", "Go on.", 1)
}

func TestASocketThatDoesNotAnswerGivesWayToWaitsUntilItDoes(t *testing.T) {
	for name, alter := range map[string]func([]byte) [][]byte{
		"silent":    dropAll,
		"throttled": replaceViews([]byte(`{"message":"Too Many Requests"}`)),
		"failing":   replaceViews([]byte(`{"type":"error","code":"unavailable","detail":"The store is down."}`)),
	} {
		t.Run(name, func(t *testing.T) {
			b := newBrowser(t)
			g, m := b.throughGateway(), b.duel()
			b.beforeEachPage(hurryAnswers)
			g.alterFrames(alter)
			b.sit(m.Seating, 1)
			b.eventually("a wait", func() bool { return len(b.requestsWith("wait=")) > 0 })
			m.hear(b, "By waiting.")

			// Only push goes on after the end.
			eval[bool](b, "hurried = false")
			var pushed atomic.Bool
			g.alterFrames(func(frame []byte) [][]byte { pushed.Store(true); return [][]byte{frame} })
			b.eventually("a frame", pushed.Load)
			m.finish()
			b.until(gameIsOver)
			m.hear(b, "By push.")
		})
	}
}

func TestAViewTooLargeForAFrameIsFetched(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	g.alterFrames(replaceViews([]byte(`{"type":"error","code":"too_large","detail":"Fetch it.","session_id":"` + m.ID + `"}`)))
	b.visit(m.path())
	m.hear(b, "One.")
	m.hear(b, "Two.")
	b.wantNoWait()
}

func TestASocketThatDiedInSleepIsFoundOutAndReplaced(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	b.hurryNaps()
	b.sit(m.Seating, 1)
	g.untilSent("watch", 1)
	m.hear(b, "Good night.")
	g.alterFrames(dropAll)
	m.chat("Good morning.")
	eval[bool](b, hurryAnswers+"true")
	b.sleepFor(time.Minute)
	g.untilSent("ping", 1)
	g.alterFrames(func(frame []byte) [][]byte { // The pong may be on its way.
		if !isView(frame) {
			return nil
		}
		return [][]byte{frame}
	})
	g.untilSent("watch", 2)
	b.see("#story", "Good morning.")
}

func TestAnIdleSocketIsPingedEvenInAHiddenTab(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	b.hurryNaps()
	b.sit(m.Seating, 1)
	g.untilSent("watch", 1)
	b.hide()
	b.sleepFor(5 * time.Minute)
	g.untilSent("ping", 1)
}

func TestALostFrameIsMadeGoodAfterAThirdOfATurn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	g, m := b.throughGateway(), b.duel()
	b.hurryNaps()
	b.sit(m.Seating, 1)
	g.untilSent("watch", 1)
	m.hear(b, "Heard.")
	g.alterFrames(replaceViews())
	m.chat("Lost.")
	b.sleepFor(time.Duration(m.TurnSeconds) * time.Second / 3)
	b.see("#story", "Lost.")
	b.wantNoWait()
}

func TestAPageAsksJustAfterTheDeadlineWhateverItsOwnClockSays(t *testing.T) {
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		g := b.throughGateway()
		g.alterFrames(func(frame []byte) [][]byte {
			if bytes.Contains(frame, []byte(`"status":"cancelled"`)) {
				return nil
			}
			return [][]byte{frame}
		})
		b.beforeEachPage(shiftClock(-time.Hour))
		open(b, b.startMatch(engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, openSeat}, JoinSeconds: new(2)}))
		b.see(".stage", "Cancelled")
	})
}
