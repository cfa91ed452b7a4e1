package browser

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/engine"
)

// saveToken stores a seat as the first release did, with nothing but its token.
func (b *browser) saveToken(seating *engine.Seating) {
	b.t.Helper()
	eval[string](b, fmt.Sprintf(`localStorage[%q] = %q`, "parlor.1.token."+seating.ID, seating.Tokens[0].Token))
}

func (b *browser) visitYourTables() {
	b.t.Helper()
	b.visit("/")
	b.until(`document.getElementById("your-tables").ariaBusy === "false"`)
}

// countLooks counts the tab's requests for a session, none of which may bear a token.
func (b *browser) countLooks() *atomic.Int32 {
	looks := new(atomic.Int32)
	b.throughProxy(func(r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/api/sessions/") {
			looks.Add(1)
		}
		if r.Header.Get("Authorization") != "" {
			b.t.Errorf("%s was sent a token, which would bring an away seat back", r.URL)
		}
		return true
	})
	return looks
}

func TestYourTablesComeFirstHoweverManyNewerOnesThereAre(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.takeSeat("Ada", "lucky-hand")
	b.until(canMove)
	first := b.sessionID()
	b.fillSeatForm("Ada", "holdem", "friend", "bot:caller")
	b.dealAndInvite()
	b.sitAt(waitingSpec(seatsNamed("Ada", "claude-sonnet-4-5-20250929", hostileName)...))
	b.see("#play-table", "Ada")
	for range 6 {
		b.openTable("lucky-hand", "Someone")
	}

	b.visitYourTables()
	b.wantAll("#your-tables h3", "textContent", "Lucky Hand", "Lucky Hand", "Texas hold'em")
	b.wantAll("#your-tables .standing", "textContent.split(',')[0]", "Your turn", "Waiting for claude-sonnet-4-5-20250929 guest", "Waiting for 1 more player")
	b.wantAll("#your-tables .company", "textContent",
		"With 2 bots", "With claude-sonnet-4-5-20250929 guest and "+hostileName+" guest", "With 1 bot and 1 open seat")
	b.wantAll("main > :first-child", "id", "your-tables")
	b.wantAccessible()
	b.lookEverywhere("your-tables")

	b.visit("/sessions/" + first)
	b.follow("#join-return")
	b.move(b.clickSafeMove)
}

func TestTheFirstReleasesTokensAreFoundWithFewRequestsAndNoneIsSent(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	looks := b.countLooks()
	b.visitYourTables()
	b.wantAll("#your-tables[hidden]", "id", "your-tables")
	live := b.openTable("lucky-hand", "Ada")
	b.saveToken(live)
	for range 8 {
		over := must(b.api.Create(t.Context(), waitingSpec(engine.SeatSpec{Name: "Ada"}, engine.SeatSpec{Bot: "caller"})))
		must(b.api.Table(over.ID, over.Tokens[0].Token).Act(t.Context(), engine.Move{Action: engine.Action{Name: "fold"}, Turn: &over.Turn}))
		b.saveToken(over)
	}
	wantLooks := func(want int32) {
		t.Helper()
		if got := looks.Swap(0); got != want {
			t.Errorf("the page asked about %d tables, want %d", got, want)
		}
	}

	b.visitYourTables()
	wantLooks(6)
	b.see("#more-tables", "3 older tables")
	b.click("#more-tables")
	b.until(`document.getElementById("more-tables").hidden`)
	wantLooks(3)
	b.visitYourTables()
	wantLooks(1)
	const lost = "You came 2nd of 2"
	b.wantAll("#your-tables .standing", "textContent.split(',')[0]", "Your turn", lost, lost, lost)
	b.screenshot("your-tables-finished")
	b.visit(fmt.Sprintf("/sessions/%s", live.ID))
	b.see("#join", "Return to your seat")
}

func TestAFinishedTableDropsOffAfterADay(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.sitAt(waitingSpec(engine.SeatSpec{Name: "Ada"}, engine.SeatSpec{Bot: "caller"}))
	b.move(func() { b.click("#choices [value=fold]") })
	b.visitYourTables()
	b.see("#your-tables", "See the record")
	b.beforeEachPage(`{ const now = Date.now; Date.now = () => now() + 25 * 3600_000; }`)
	b.visitYourTables()
	b.wantAll("#your-tables[hidden]", "id", "your-tables")
}

func TestATableThatCannotBeAskedAboutStillLeadsToItsSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	var down atomic.Bool
	b.throughProxy(func(r *http.Request) bool { return !down.Load() || !strings.HasPrefix(r.URL.Path, "/api/") })
	b.visit("/")
	b.saveToken(b.openTable("lucky-hand", "Ada"))
	down.Store(true)
	b.visitYourTables()
	b.see("#your-tables", "could not be reached")
	down.Store(false)
	b.follow("#your-tables a")
	b.until(canMove)
}
