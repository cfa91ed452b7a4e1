package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// takeSeat fills in the home page's form.
func (b *browser) takeSeat(name, game string) {
	b.t.Helper()
	b.visit("/")
	b.typeInto("#seat-name", name)
	b.choose("#seat-game", game)
	b.click("#seat-start")
}

// sitAt gives the browser the first token of a session with settings that the form lacks.
func (b *browser) sitAt(spec engine.Spec) *engine.Seating {
	b.t.Helper()
	seating := must(b.api.Create(b.t.Context(), spec))
	b.sit(seating, 1)
	return seating
}

func (b *browser) sit(seating *engine.Seating, seat int) {
	b.t.Helper()
	b.visit("/")
	eval[string](b, fmt.Sprintf(`localStorage[%q] = %q`, "parlor.1.token."+seating.ID, seating.Tokens[seat-1].Token))
	b.visit("/sessions/" + seating.ID + "/play")
}

func TestTheFormSeatsTheBotsThatWereChosen(t *testing.T) {
	b := newBrowser(t)
	b.visit("/")
	b.typeInto("#seat-name", strings.Repeat("W", 40))
	b.choose("#seat-game", "d12-poker")
	b.choose("#seat-count", "5")
	for i := 1; i <= 5; i++ {
		b.choose(fmt.Sprintf("#seat-bots :nth-child(%d) select", i), "caller")
	}
	b.choose("#seat-seconds", "600")
	b.click("#seat-start")
	b.until(canMove)
	view := must(b.api.Table(b.sessionID(), "").View(t.Context()))
	if len(view.Seats) != 6 || view.Seats[1].Bot != "caller" || view.Seats[5].Bot != "caller" || view.TurnSeconds != 600 {
		t.Errorf("got %+v with %d seconds", view.Seats, view.TurnSeconds)
	}
	b.lookEverywhere("play-six")
}

func TestTheTokenSurvivesAReloadAndIsInNoURL(t *testing.T) {
	b := newBrowser(t)
	b.takeSeat("Ada", "lucky-hand")
	b.move(b.clickSafeMove)
	id := b.sessionID()
	b.visit("/sessions/" + id + "/play")
	b.see("#story", "Ada")
	b.visit("/")
	b.follow(".game-list .button")
	b.move(b.clickSafeMove)

	token := eval[string](b, `localStorage["parlor.1.token.`+id+`"]`)
	if view := must(b.api.Table(id, token).View(t.Context())); view.You == nil {
		t.Fatal("what the browser keeps is no seat's token")
	}
	for _, url := range b.requests() {
		if strings.Contains(url, token) {
			t.Errorf("the token is in %s", url)
		}
	}
}

func TestAnInviteOnlyServerAsksForAKey(t *testing.T) {
	b := newBrowserOn(t, inviteOnly("sesame"))
	b.excuse("401")
	b.takeSeat("Ada", "lucky-hand")
	b.until(`document.activeElement.id === "seat-key"`)
	b.press("sesam" + kb.Enter)
	b.see("#seat-problem", "not accepted")
	b.screenshot("home-invite")
	b.press("e" + kb.Enter)
	b.move(b.clickSafeMove)
	if kept := eval[string](b, "JSON.stringify(localStorage)") + strings.Join(b.requests(), " "); strings.Contains(kept, "sesame") {
		t.Errorf("the key is in %s", kept)
	}
}

func TestUnderAProxysPrefixASeatIsTakenAndPlayed(t *testing.T) {
	b := newBrowser(t)
	underPrefix(b)
	b.takeSeat("Ada", "lucky-hand")
	b.move(b.clickSafeMove)
	if moves := b.stepsBy(b.sessionID(), 1, engine.KindMove); len(moves) != 1 {
		t.Errorf("the seat played %v", moves)
	}
	b.visit("/")
	b.see(".game-list", "Return to your seat")
	b.wantLinksUnderPrefix()
}
