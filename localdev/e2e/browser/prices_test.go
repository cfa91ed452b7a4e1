package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

func named(action string) engine.Move { return engine.Move{Action: engine.Action{Name: action}} }

func wager(action string, total int) engine.Move {
	return engine.Move{Action: engine.Action{Name: action, Args: engine.Args{engine.Amount: total}}}
}

// sitToAct opens the page of the seat that is to act.
func (m match) sitToAct(b *browser) {
	b.t.Helper()
	b.sit(m.Seating, must(b.api.Table(m.ID, "").View(b.t.Context())).ToAct[0])
	b.until(canMove)
}

func TestEachFixedBetGivesItsPriceOnItsButtonAndItsLine(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	for range 4 { // To the second round, where a bet is 4.
		m.act(engine.Move{})
	}
	m.act(named("bet"))
	m.sitToAct(b)
	b.wantAll("#choices button", "innerText", "Call 4 costs 4 chips", "Raise to 8 costs 8 chips", "Fold costs nothing")
	b.lookEverywhere("price-limit")
	b.click("#choices [value=raise]")
	b.see("#story", "raises pays 8")
	m.act(named("call"))
	b.see("#story", "calls pays 4")
	b.visit(m.path())
	b.wantAll("#moves .price", "innerText", "pays 4", "pays 8", "pays 4")
}

// facingARaise leaves the first to act with 10 bet, 74 more in hand, and 20 to call into a pot of 42.
func (b *browser) facingARaise() match {
	m := b.startMatch(engine.Spec{Game: "d12-poker", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"chips": 85, "ante": 1}})
	m.act(wager("bet", 10))
	m.act(wager("raise", 30))
	m.sitToAct(b)
	return m
}

func TestANoLimitBetGivesItsTotalItsCostAndItsRule(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.facingARaise()
	b.wantAll("#choices [value]:is(button)", "innerText", "Call 20 costs 20 chips", "Fold costs nothing", "Raise to 60 costs 50 chips")
	b.wantAll(".rule", "innerText", "You may raise to anything from 60 to 84, which is all-in. Short of all-in, a raise at least doubles the bet.")
	b.wantAll(".sizes button", "innerText", "Least", "Half the pot", "All-in") // The pot would be 92.
	b.click(".sizes :nth-child(2)")
	b.see("[value=raise]", "Raise to 61")
	b.wantAll(".wager [type=range]", "value", "61")

	for typed, want := range map[string]string{"59": "59 is too little. You may raise", "85": "85 is too much.", "60.5": "whole number", "": "whole number"} {
		b.choose(".wager [type=number]", "")
		b.typeInto(".wager [type=number]", typed+kb.Enter)
		b.see(".rule.wrong", want)
	}
	b.lookEverywhere("price-wrong")
	b.click(".sizes :last-child")
	b.wantAll("[value=raise], .rule.wrong", "innerText", "Raise to 84 costs 74 chips, all-in")
	b.click("[value=raise]")
	b.see("#story", "raises to 84 pays 74, all-in")

	m.sitToAct(b)
	b.wantAll("#choices button", "innerText", "Call 54 costs 54 chips, all-in", "Fold costs nothing")
}

func TestTabGoesThroughTheChoicesInTheOrderShown(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.facingARaise()
	for _, resize := range []func(){b.phone, b.desktop} {
		resize()
		eval[bool](b, `document.querySelector("#choices button").focus(), true`)
		for range 6 {
			eval[bool](b, "window.before = document.activeElement, true")
			b.press(kb.Tab)
			if !eval[bool](b, `{ const a = before.getBoundingClientRect(), b = document.activeElement.getBoundingClientRect();
				Boolean(document.activeElement.closest("#choices")) && (b.top >= a.bottom || (b.left >= a.right && b.bottom > a.top)) }`) {
				t.Fatalf("Tab went back from %s to %s", eval[string](b, "before.outerHTML"), eval[string](b, "document.activeElement.outerHTML"))
			}
		}
	}
}

// wantInView fails unless everything that matches is whole on the screen, and covered by nothing.
func (b *browser) wantInView(selector string) {
	b.t.Helper()
	b.until(`document.querySelector("` + selector + `")`)
	if hidden := eval[[]string](b, `[...document.querySelectorAll("`+selector+`")].filter(node => {
		const box = node.getBoundingClientRect();
		return [box.top + 2, box.bottom - 2].some(y => !node.contains(document.elementFromPoint(box.left + box.width / 2, y)));
	}).map(node => node.outerHTML.slice(0, 120))`); len(hidden) > 0 {
		b.t.Errorf("out of view: %q", hidden)
	}
}

func TestOnAPhoneAFullTablesChoicesAreInViewWithYourOwnSeat(t *testing.T) {
	t.Parallel()
	for _, game := range catalog.IDs() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			b.phone()
			b.sitAt(fullTable(game, modelNames[0]))
			b.until(canMove)
			b.wantInView("#choices :is(button, [type=number], [type=range])")
			b.wantInView(".near .place:last-child :is(.dice, .cards, .role)")
		})
	}
}
