package browser

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

func (b *browser) watchMatch() match {
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Talk: engine.TalkWhispers, Options: map[string]int{"hands": 2}})
	b.visit(m.path())
	return m
}

func TestASpectatorSeesMovesArriveAndThenTheFinishedRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.watchMatch()
	b.see("#board .clock", "Time left")
	m.act(engine.Move{Say: "Good luck.", Note: "private thought"})
	b.see("#moves", "Good luck.")
	m.act(engine.Move{Say: "private word", To: 2})
	b.see("#chat", "Whispered to Bo GUEST")
	b.see("#dateline", "2 moves")
	b.wantAll("#chat .said", "innerText", "Good luck.", "Whispered to Bo GUEST")
	b.wantAll("#board .to-act .name", "innerText", "Bo")
	b.wantAll("#board .die:not(.unseen), .note, #all-dice", "outerHTML")

	m.finish()
	b.see("#position h2", "Final position")
	b.see("#chat", "private word")
	b.see("#moves", "private thought")
	b.see(".chart", "Chips by hand")
	b.click("#moves .move .when")
	b.click("#all-dice")
	b.until("document.querySelectorAll('#board .die.secret').length === 6")
}

func TestASpectatorWhoGoesBackIsLeftThereUntilTheyReturn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.watchMatch()
	m.act(engine.Move{})
	b.seeStep(3)
	b.click("#back")
	b.seeStep(2)
	m.act(engine.Move{})
	m.act(engine.Move{})
	b.see("#permalink", "Step 2 of 5")
	b.click("#to-live")
	b.seeStep(5)
	b.see("#board .clock", "Time left")
}

func TestAWaitingTableIsWatchedUntilItIsCancelled(t *testing.T) {
	b := newBrowser(t)
	spec := engine.Spec{Game: "d12-poker", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}, {Bot: "odds"}}}
	b.visit(b.startMatch(spec).path())
	b.see("#board .stage", "Waiting for players")
	b.wantAll("#board .called", "textContent", "Ada guest", "Open seat", "odds bot")
	b.screenshot("record-waiting")

	spec.JoinSeconds = new(2)
	b.visit(b.startMatch(spec).path())
	b.see("#dateline", "Cancelled")
	b.see("#board .stage", "Cancelled")
}

// skipWait has a wait answered at once, as on Lambda, and reports whether it was one.
func skipWait(r *http.Request) bool {
	waits := r.URL.Query().Has("wait")
	if waits {
		r.URL.RawQuery = ""
	}
	return waits
}

func TestASpectatorPausesWhenAWaitReturnsAtOnce(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	asked := make(chan time.Time, 1000)
	b.throughProxy(func(r *http.Request) bool {
		if skipWait(r) {
			asked <- time.Now()
		}
		return true
	}).withoutSocket()
	m := b.watchMatch()
	b.until("performance.getEntriesByType('resource').filter(e => e.name.includes('wait=')).length >= 2")
	if first, second := <-asked, <-asked; second.Sub(first) < 900*time.Millisecond {
		t.Errorf("it asked again after only %v", second.Sub(first))
	}
	m.act(engine.Move{Say: "Still here."})
	b.see("#chat", "Still here.")
}

func TestASpectatorCatchesUpAfterTheNetworkFails(t *testing.T) {
	t.Parallel()
	withAndWithoutSocket(t, func(t *testing.T, prepare func(*gateway)) {
		b := newBrowser(t)
		var down atomic.Bool
		g := b.throughProxy(func(r *http.Request) bool { skipWait(r); return !down.Load() })
		prepare(g)
		m := b.watchMatch()
		m.act(engine.Move{Say: "All is well."})
		b.see("#chat", "All is well.")
		down.Store(true)
		g.cut()
		b.see("#trouble", "connection was lost")
		m.act(engine.Move{Say: "Did you miss this?"})
		down.Store(false)
		b.see("#chat", "Did you miss this?")
		b.until(textOf("#trouble") + " === ''")
	})
}

// Headless Chromium hides no tab, so the page is only told that it is hidden.
func (b *browser) hide() {
	eval[bool](b, "Object.defineProperty(document, 'hidden', {value: true, configurable: true}).dispatchEvent(new Event('visibilitychange'))")
}

func (b *browser) reveal() {
	eval[bool](b, "delete document.hidden && document.dispatchEvent(new Event('visibilitychange'))")
}

func TestAHiddenTabRests(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	asked, hidden := make(chan struct{}), make(chan struct{})
	var waits atomic.Int32
	holdFirstWait := sync.OnceFunc(func() { close(asked); <-hidden })
	b.throughProxy(func(r *http.Request) bool {
		if skipWait(r) {
			waits.Add(1)
			holdFirstWait()
		}
		return true
	}).withoutSocket()
	m := b.watchMatch()
	select {
	case <-asked:
	case <-time.After(patience):
		t.Fatal("the page never waited for news")
	}
	b.hide()
	close(hidden)
	time.Sleep(2 * time.Second) // A page that did not rest would ask again after one.
	if got := waits.Load(); got != 1 {
		t.Errorf("the page asked %d times, want once", got)
	}
	m.act(engine.Move{Say: "Welcome back."})
	b.reveal()
	b.see("#chat", "Welcome back.")
}
