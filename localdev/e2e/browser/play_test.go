package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

const (
	gameIsOver = `document.querySelector("#result")?.checkVisibility()`
	canMove    = `document.querySelector("#choices:not([aria-busy=true]) button")`
	safeMove   = `#choices :is([value=check], [value=call], [value=keep], [value=reveal], [value=challenge])`
)

func headsUp(game string) engine.Spec {
	return engine.Spec{Game: game, Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}}, TurnSeconds: new(600)}
}

// move plays with the given gesture, and waits for the page to show what came of it.
func (b *browser) move(gesture func()) {
	b.t.Helper()
	b.until(canMove)
	eval[bool](b, `window.offered = document.querySelector("#choices button"), true`)
	gesture()
	b.until(fmt.Sprintf(`!offered.isConnected && (%s || %s)`, canMove, gameIsOver))
}

func (b *browser) playOut(gesture func()) {
	b.t.Helper()
	for !eval[bool](b, "Boolean("+gameIsOver+")") {
		b.move(gesture)
	}
}

// clickSafeMove takes the first choice where none is safe.
func (b *browser) clickSafeMove() {
	if eval[bool](b, fmt.Sprintf("!document.querySelector(%q)", safeMove)) {
		b.click("#choices button")
	} else {
		b.click(safeMove)
	}
}

func (b *browser) sessionID() string {
	return eval[string](b, `document.querySelector("#play").dataset.id`)
}

func (b *browser) stepsBy(id string, seat int, kind string) (steps []engine.Step) {
	for _, step := range must(b.api.Table(id, "").Steps(b.t.Context())) {
		if step.Seat == seat && step.Kind == kind {
			steps = append(steps, step)
		}
	}
	return steps
}

func TestThePlayerIsToldWhatTheBotsDidAndHowTheHandEnded(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.sitAt(headsUp("lucky-hand"))
	b.move(func() { b.click("#choices [value=bet]") })
	b.see(".since", "calls")
	b.lookEverywhere("play-reroll")
	b.move(func() { b.click("#choices [value=reroll]") })
	b.move(func() { b.click("#choices [value=fold]") })
	b.see("#outcome", "caller")
}

func TestADoubleClickPlaysOneMove(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	id := b.sitAt(headsUp("lucky-hand")).ID
	b.move(b.clickSafeMove)
	eval[bool](b, `document.querySelector("#choices [value=reroll]").dispatchEvent(new MouseEvent("click", {detail: 2}))`)
	b.move(b.clickSafeMove)
	if second := b.stepsBy(id, 1, engine.KindMove)[1].Action.Name; second != "keep" {
		t.Errorf("the second move is %s, want keep", second)
	}
}

func TestAnAmountIsPlayedAsTypedEvenIfChatArrivesMeanwhile(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	seating := b.sitAt(headsUp("d12-poker"))
	for b.until(canMove); eval[bool](b, `!document.querySelector(".ranged")`); {
		b.move(b.clickSafeMove)
	}
	b.choose(".ranged [type=number]", "")
	b.typeInto(".ranged [type=number]", "7")
	must(b.api.Table(seating.ID, seating.Tokens[0].Token).Say(t.Context(), engine.Message{Text: "Hold on."}))
	b.see("#story", "Hold on.")
	b.move(func() { b.press(kb.Enter) })
	moves := b.stepsBy(seating.ID, 1, engine.KindMove)
	if action := moves[len(moves)-1].Action; action.Args[engine.Amount] != 7 {
		t.Errorf("played %+v, want an amount of 7", action)
	}
}

func TestSomeoneWithoutTheTokenIsPointedToTheRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("401")
	id := b.openTable("lucky-hand", "Ada").ID
	for range 2 { // First with no token, and then with a wrong one.
		b.visit("/sessions/" + id + "/play")
		b.follow("#no-seat .primary")
		b.see("h1", "Ada")
		eval[string](b, `localStorage["parlor.1.token.`+id+`"] = "wrong"`)
	}
}

func TestMarkupInAPlayersNameAndChatIsText(t *testing.T) {
	t.Parallel()
	const line = `</li><script>alert(1)</script><b id=bold>hi`
	b := newBrowser(t)
	b.takeSeat(hostileName, "lucky-hand")
	b.until(canMove)
	b.typeInto("#chat-text", line+kb.Enter)
	b.see("#story", line)
	b.see("#story", hostileName)
	b.see("#play-table", hostileName)
	if eval[bool](b, `document.querySelector("main :is(img, script, #bold)") !== null`) {
		t.Error("a player's words became an element")
	}
}

func TestTheServersRefusalIsShownAndNothingTypedIsLost(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("422")
	b.sitAt(headsUp("lucky-hand"))
	b.until(canMove)
	b.choose("#chat-text", strings.Repeat("a", 2001))
	b.click("#chat button")
	b.see("#chat-refusal", "000")
	b.until(`document.querySelector("#chat-text").value.length === 2001`)
}
