package browser

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

var openSeat = engine.SeatSpec{Open: true}

func (b *browser) register(name string) *client.Client {
	return client.New(b.url, must(b.api.Register(b.t.Context(), name)))
}

func waitingSpec(seats ...engine.SeatSpec) engine.Spec {
	return engine.Spec{Game: "lucky-hand", Seats: seats, Options: map[string]int{"hands": 1}, TurnSeconds: new(600)}
}

func TestAPersonTakesAnOpenSeatFromTheHomePageAndPlaysTheGameOut(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	id := must(b.api.Create(t.Context(), waitingSpec(openSeat, openSeat, engine.SeatSpec{Bot: "caller"}))).ID
	b.visit("/")
	b.wantAll(`#agents a[href$="/llms.txt"]`, "textContent", "/llms.txt")
	b.screenshot("home-open-seats")
	b.follow(`[data-status="waiting"] .game-link`)
	b.screenshot("record-waiting")
	b.typeInto("#join-name", "Ada")
	b.follow("#join-start")
	b.see("#prompt", "Waiting for the table to fill")

	b.visit("/sessions/" + id)
	b.follow("#join-return")
	nova := b.register("Nova")
	must(nova.Join(t.Context(), id, ""))
	must(nova.Table(id, "").Act(t.Context(), engine.Move{Action: engine.Action{Name: "fold"}, Turn: new(1)}))
	b.see("#prompt", "Your move")
	b.playOut(b.clickSafeMove)
	b.wantAll(`#result [data-seat="2"] .player`, "textContent", "Nova agent")
	b.screenshot("play-joined")
}

func TestARefusedNameIsExplainedAndTheFormGoesOnceTheTableIsFull(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("409")
	id := must(b.api.Create(t.Context(), waitingSpec(engine.SeatSpec{Name: "Ada"}, openSeat, openSeat))).ID
	b.phone()
	b.visit("/sessions/" + id)
	b.excuse("422")
	for _, name := range []struct{ text, words string }{{"  ", "Give a name"}, {"\u2800", "cannot be shown"}, {"ada", "already has the name"}} {
		b.retype("#join-name", name.text)
		b.wantAll("#join-problem", "textContent", "")
		b.click("#join-start")
		b.wantProblem("#join-problem", name.words, "#join-name")
	}
	b.wantAccessible()
	b.screenshot("join-refused")
	b.wantNoSidewaysScroll()

	must(b.api.Join(t.Context(), id, "Bo"))
	b.see("h1", "Bo")
	b.wantAll("#join-name", "value", "ada")
	must(b.api.Join(t.Context(), id, "Cy"))
	b.until(`!document.getElementById("join").checkVisibility()`)
}

func TestAJoinWhoseReplyIsLostIsRepeatedAndTakesOneSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	id := must(b.api.Create(t.Context(), waitingSpec(openSeat, openSeat, openSeat))).ID
	losing := b.loseReplies("/join")
	b.visit("/sessions/" + id)
	b.typeInto("#join-name", "Ada"+kb.Enter)
	b.see("h1", "Ada")
	losing.Store(false)
	b.see("#invite", "Waiting for 2 more players")
}

func TestTheLastSeatIsRecoveredOnEveryPageWhenNoReplyEverComes(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	id := must(b.api.Create(t.Context(), waitingSpec(engine.SeatSpec{Name: "Bo"}, openSeat))).ID
	b.loseReplies("/join")
	b.visit("/sessions/" + id)
	b.typeInto("#join-name", "Ada"+kb.Enter)
	b.see("#join", "Return to your seat")
	b.visit("/sessions/" + id)
	b.see("#join", "Return to your seat")
	b.wantAccessible()
	b.lookEverywhere("record-return")
	b.visit("/")
	b.see("#your-tables", "Your turn")
	b.follow("#your-tables a")
	b.until(canMove)
	b.clickSafeMove()
	b.see("#story", "checks")
}

func TestAJoinThatNeverArrivedHoldsNoSeatEvenIfANamesakeSitsDown(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("401")
	id := must(b.api.Create(t.Context(), waitingSpec(openSeat, openSeat, openSeat))).ID
	var down atomic.Bool
	down.Store(true)
	b.throughProxy(func(r *http.Request) bool { return r.Method != http.MethodPost || !down.Load() })
	b.visit("/sessions/" + id + "/play")
	b.typeInto("#join-name", "Ada"+kb.Enter)
	b.see("#join-problem", "could not be reached")
	down.Store(false)
	must(b.api.Join(t.Context(), id, "Ada"))
	b.visit("/sessions/" + id + "/play")
	b.see("#join", "There is a seat for you")
	b.retype("#join-name", "Bo"+kb.Enter)
	b.see("#invite", "Waiting for 1 more player")
}

func TestAGuestJoinsAnInviteOnlyTableWithTheOperatorsKey(t *testing.T) {
	t.Parallel()
	const key = "the-operator-key-of-this-test"
	b := newBrowserOn(t, inviteOnly(key))
	b.visit("/sessions/" + must(client.New(b.url, key).Create(t.Context(), waitingSpec(openSeat, openSeat))).ID)
	b.excuse("401")
	b.typeInto("#join-key", key+kb.Enter)
	b.wantProblem("#join-problem", "Give a name", "#join-name")
	b.press("Ada" + kb.Enter)
	b.see("#play-table", "Ada")
	if kept := eval[string](b, "JSON.stringify(localStorage)"); strings.Contains(kept, key) {
		t.Errorf("the operator's key is in %s", kept)
	}
}

func TestARatedTableOffersAGuestNoSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.visit("/sessions/" + must(b.register("Nova").Queue(t.Context(), "lucky-hand")).ID)
	b.see("h1", "Nova")
	b.wantAll("#join:not([hidden]), #join-form", "id")
}

func TestAReservedSeatSaysWhomItIsKeptForAndIsNotOfferedToGuests(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	nova, vera := b.register("Nova"), b.register("Vera_the_long_named")
	spec := waitingSpec(engine.SeatSpec{Agent: "nova"}, engine.SeatSpec{Agent: "Vera_the_long_named"}, openSeat, engine.SeatSpec{Bot: "caller"})
	spec.Game = "d12-poker"
	id := must(b.api.Create(t.Context(), spec)).ID
	b.visit("/sessions/" + id)
	b.see("h1", "a seat reserved for Nova")
	b.see(".standings", "reserved for Nova")
	b.wantAll("#board .called", "textContent", "Reserved for Nova agent", "Reserved for Vera_the_long_named agent", "Open seat", "caller bot")
	b.lookEverywhere("reserved-record")

	guest := newTab(t, b.url)
	guest.visit("/sessions/" + id)
	guest.typeInto("#join-name", "Ada")
	guest.follow("#join-start")
	guest.see(`#play-table [data-seat="1"]`, "Reserved for")
	guest.lookEverywhere("reserved-play")
	guest.visit("/sessions/" + id)
	guest.see("#join", "Return to your seat")

	const noOffer = `!document.getElementById("join").checkVisibility()`
	b.until(noOffer)
	b.visit("/sessions/" + id)
	b.until(noOffer)
	b.wantAll("#join-form", "id")
	b.visit("/sessions/" + id + "/record.txt")
	b.until(`/Seat 1 +reserved +Nova/.test(document.body.innerText)`)

	must(vera.Join(t.Context(), id, ""))
	for name, path := range map[string]string{"home": "/", "agent": "/agents/Vera_the_long_named"} {
		b.visit(path)
		b.see(".game-list .badge", "by invitation")
		b.see(".game-seats", "reserved for Nova")
		b.lookEverywhere("reserved-" + name)
	}
	guest.follow("#join-return")
	must(nova.Join(t.Context(), id, ""))
	guest.until(`document.querySelector('#play-table [data-status="active"]')`)
	guest.wantAll(`#play-table [data-seat="1"] .called`, "textContent", "Nova agent")
}

// namesAndMarks lists each distinct way in which the page shows a name that has "va" in it.
const namesAndMarks = `(() => {
	const found = new Set(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		const {data, parentElement: name} = texts.currentNode, mark = name.nextElementSibling;
		if (!data.includes("va") || name.closest("title, noscript, #rules, #seat-form, #agents, details")) continue;
		found.add([data, name.pathname ?? "no link", mark?.className].join(" | "));
	}
	return [...found].sort().join("\n");
})()`

func TestNoGuestOrBotPassesForARegisteredAgent(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	const lookAlike, ticked, asBot, botsName = "N\u043eva", "Nova ✓ AGENT (registered)", "Nova BOT", "Nova\u200b"
	spec := waitingSpec(append(seatsNamed(lookAlike, ticked, asBot), engine.SeatSpec{Bot: "caller", Name: botsName}, openSeat)...)
	spec.Game = "d12-poker"
	seating, key := must(b.api.Create(t.Context(), spec)), must(b.api.Register(t.Context(), "Nova"))
	must(client.New(b.url, key).Join(t.Context(), seating.ID, ""))
	errs := make(chan error)
	for _, token := range append(seating.Tokens, engine.Token{Token: key}) {
		table := b.api.Table(seating.ID, token.Token)
		must(table.Say(t.Context(), engine.Message{Text: "It is really me."}))
		go func() { _, err := table.Play(t.Context(), firstChoice); errs <- err }()
	}
	for range 4 {
		must(0, <-errs)
	}

	want := fmt.Sprintf("%s | no link | mark guest\nNova | /agents/Nova | mark seal\n%s | no link | mark guest\n%s | no link | mark\n%s | no link | mark guest",
		asBot, ticked, botsName, lookAlike)
	for name, path := range map[string]string{"home": "/", "record": "/sessions/" + seating.ID, "replay": "/sessions/" + seating.ID + "?step=3"} {
		b.visit(path)
		if got := eval[string](b, namesAndMarks); got != want {
			t.Errorf("%s shows\n%s\nwant\n%s", path, got, want)
		}
		b.screenshot("marks-" + name)
	}
	b.phone()
	b.visit("/sessions/" + seating.ID)
	b.wantNoSidewaysScroll()
	b.screenshot("marks-phone")
	b.follow("h1 a")
	b.see("h1", "Nova")
	b.wantListed(seating.ID)
	b.wantNoSidewaysScroll()
	b.screenshot("agent-phone")
}

func firstChoice(_ context.Context, view *engine.View) (engine.Move, error) {
	return engine.Move{Action: view.LegalActions[0].Action}, nil
}
