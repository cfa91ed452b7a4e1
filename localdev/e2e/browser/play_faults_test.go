package browser

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

func TestAMoveOrMessageWhoseReplyIsLostIsStoredOnce(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("502")
	var posts atomic.Int32
	b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPost && posts.Add(1)%2 == 1 {
			w.WriteHeader(http.StatusBadGateway)
			w = httptest.NewRecorder()
		}
		server.ServeHTTP(w, r)
	})
	id := b.sitAt(headsUp("lucky-hand")).ID
	b.move(b.clickSafeMove)
	b.typeInto("#chat-text", "Once."+kb.Enter)
	b.until(`document.querySelector("#chat-text").value === ""`)
	moves, messages := b.stepsBy(id, 1, engine.KindMove), b.stepsBy(id, 1, engine.KindMessage)
	if posts.Load() != 4 || len(moves) != 1 || len(messages) != 1 || b.text("#refusal") != "" {
		t.Errorf("%d posts made %d moves and %d messages, and the page says %q", posts.Load(), len(moves), len(messages), b.text("#refusal"))
	}
}

func TestPlayGoesOnAfterTheNetworkFails(t *testing.T) {
	t.Parallel()
	withAndWithoutSocket(t, func(t *testing.T, prepare func(*gateway)) {
		b := newBrowser(t)
		b.excuse("409")
		var down atomic.Bool
		g := b.throughProxy(func(r *http.Request) bool { skipWait(r); return !down.Load() })
		prepare(g)
		seating := b.sitAt(headsUp("lucky-hand"))
		b.until(canMove)
		down.Store(true)
		g.cut()
		b.see("#connection", "Trying again")

		// The turn passes meanwhile, so the move that the page still offers is refused.
		table := b.api.Table(seating.ID, seating.Tokens[0].Token)
		must(table.Act(t.Context(), must(table.View(t.Context())).DefaultAction.Move()))
		b.click("#choices [value=fold]")
		down.Store(false)
		b.see("#refusal", "too late")
		b.until(`document.querySelector("#connection").innerText === "" && document.querySelector("#choices [value=keep]")`)
		b.move(b.clickSafeMove)
	})
}

func TestAWaitThatReturnsEarlyIsNotRepeatedAtOnce(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	var first sync.Once
	var waits atomic.Int32
	var began time.Time
	elapsed := make(chan time.Duration, 1)
	b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		first.Do(func() { began = time.Now() })
		if r.URL.Query().Has("wait") && waits.Add(1) == 4 {
			elapsed <- time.Since(began)
		}
		skipWait(r)
		server.ServeHTTP(w, r)
	}).withoutSocket()
	b.sitAt(headsUp("lucky-hand"))
	select {
	case took := <-elapsed:
		if took < 3*time.Second { // A slow machine can only lengthen it.
			t.Errorf("the fourth wait came after %v, want three pauses of a second", took)
		}
	case <-time.After(patience):
		t.Error("the page stopped asking")
	}
}

func TestOpeningThePageBringsAnAwaySeatBack(t *testing.T) {
	b := newBrowser(t)
	seating := b.sitAt(engine.Spec{
		Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}},
		TurnSeconds: new(1), Options: map[string]int{"hands": 200, "chips": 1000},
	})
	b.visit("/docs")
	// Bo plays on, slowly, so that the game does not run to its end.
	bo := b.api.Table(seating.ID, seating.Tokens[1].Token)
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	playing.Go(func() {
		_, _ = bo.Play(t.Context(), func(_ context.Context, view *engine.View) (engine.Move, error) { // It stops with the test.
			time.Sleep(200 * time.Millisecond)
			return view.DefaultAction.Move(), nil
		})
	})
	for !must(bo.View(t.Context())).Seats[0].Away {
		time.Sleep(50 * time.Millisecond)
	}
	b.visit("/sessions/" + seating.ID + "/play")
	b.see("#story", "Ada GUEST is back.")
}
