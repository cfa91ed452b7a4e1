package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// wantHandsKept fails if the review shows anything that tells what a player held.
func (b *browser) wantHandsKept() {
	b.t.Helper()
	b.until(`![...document.querySelectorAll(".style, .graded, .grade b, .replay .grade")].some((part) => part.checkVisibility())`)
}

func TestThePublishedGamesMistakesAreSteppedThroughWithOrWithoutJavaScript(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*browser){"scripted": func(*browser) {}, "plain": (*browser).withoutJavaScript} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			m := b.publishedMatch(veraBluffs)
			prepare(b)
			b.visit(m.path() + "?step=5")
			b.see("#review", "cover only 3 of the 5 hands (1, 2 and 5)")
			b.see("#moves .grade", "gave away")
			b.wantHandsKept()

			b.click("#analysis .untold a")
			b.see("#lately > :last-child", "Bluff")
			b.see("#lately > :last-child", "Seven pips")
			b.see("#moves [data-seq='4']", "Bluff")
			b.see("#graded .played", "bet")
			b.click("#on")
			b.see("#graded", "Nova")
			b.click("#on")
			b.see("#graded", "Silas")
			b.click("#on")
			b.see("#graded", "rerolls die 1")
			b.wantAll("#graded .die", "ariaLabel", "secret 2", "secret 4", "secret 1")
			b.wantDice(3, "secret 4", "secret 4", "secret 1")

			b.click("#begin-review")
			b.see(".judgement small", "1 of ")
			count := strings.Trim(strings.TrimPrefix(b.text(".judgement small"), "(1 of "), ")")
			b.lookEverywhere("review-" + name)
			b.typeInto("#mistake-on", kb.Enter)
			b.see(".judgement small", "2 of ")
			b.click("#mistake-back")
			b.see(".judgement small", "1 of ")
			b.click("#mistake-back")
			b.see(".judgement small", count+" of "+count)

			b.click("#all-dice")
			b.click("#back")
			b.see("#analysis", "would give the hands away")
			b.wantHandsKept()
		})
	}
}

func TestAGameLeadsItsPlayerAndItsSpectatorToTheReview(t *testing.T) {
	t.Parallel()
	player := newBrowser(t)
	spec := headsUp("lucky-hand")
	spec.Options, spec.Dice = map[string]int{"hands": 1}, map[string]int{"h1/s1/d1": 6, "h1/s1/d2": 6, "h1/s1/d3": 6}
	m := match{player, player.sitAt(spec)}
	spectator := newTab(t, player.url)
	spectator.visit(m.path())
	spectator.see("#board .clock", "Time left")
	spectator.wantAll("#review, #analysis", "innerHTML", "", "")

	m.act(engine.Move{Action: engine.Action{Name: "fold"}})
	player.follow("#to-review")
	for _, b := range []*browser{player, spectator} {
		b.see("#review .by-1", "1 blunder")
		b.wantHandsKept()
		b.phone()
		b.click("#review .by-1 a")
		b.see("#graded", "Blunder")
		b.until(`document.getElementById("analysis").getBoundingClientRect().bottom <= innerHeight + 1`)
		b.click("#back")
		b.see("#graded", "checks")
		b.click("#mistake-on")
		b.see("#graded .played", "fold")
	}
}
