package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

func TestTheMoveToAnswerStaysBesideTheChoices(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	b.sit(m.Seating, 1)
	m.act(named("bet"))
	b.until(canMove)
	b.see("#now", "Bo GUEST bets")
	b.click("#choices [value=call]")
	b.see("#prompt", "Waiting")
	b.wantAll("#now li", "outerHTML")
}

func TestAnAnnouncementJustBeforeYourTurnIsPlayedOutAndYourClockIsNoSecret(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.readAlong()
	m := b.village()
	for range 6 {
		m.act(engine.Move{})
	}
	b.sit(m.Seating, 1)
	b.until(`document.querySelector("#play").dataset.seq`)
	m.act(engine.Move{})
	b.until(textOf("#now") + `.includes("was killed") && ` + textOf("#prompt") + ` === "Your clock is running"`)
	b.see("#hint", "your turn passes in silence")

	m.finish()
	b.visit(m.path())
	b.until(`/^Winning team: \w+, with \[guest\] /.test(document.querySelector("[property='og:description']").content)`)
}

func TestTheLastShowdownIsBroughtIntoViewAndTheTitleDoesNotSpoilIt(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.readAlong()
	run(b, chromedp.EmulateViewport(1280, 560))
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"hands": 1}})
	m.toLastCheck()
	b.sit(m.Seating, 1)
	b.until(canMove + ` && document.querySelector("#play-table").getBoundingClientRect().top < 0`)
	m.act(engine.Move{})
	b.until(textOf("#now") + `.includes("showdown") && !document.title.includes("Game over")`)
	b.wantInView(".far .name")
	b.until(`document.title.startsWith("Game over")`)
}

func TestSkipKeepsTheKeyboardsPlace(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		b.readAlong()
		b.watchShowdownBegin(open)
		b.until(`(document.querySelector("#skip").focus(), document.activeElement.id === "skip")`)
		b.press(kb.Enter)
		b.until(`document.querySelector("#skip").hidden && document.activeElement.contains(document.querySelector("#skip")) && document.activeElement !== document.body`)
	})
}

func TestAWhisperThatCannotBeReadLeavesASpeechAtItsSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo", "Cy"), Talk: engine.TalkWhispers})
	b.sit(m.Seating, 1)
	b.see("#prompt", "Waiting for")
	for i, message := range []engine.Message{{Text: strings.Repeat("Hear me out. ", 20)}, {Text: "Psst.", To: 2}} {
		must(b.api.Table(m.ID, m.Tokens[i+1].Token).Say(t.Context(), message))
	}
	b.see("#story", "whispers")
	b.wantAll(".far .bubble", "dataset.from", "2")
}

func TestOnAPhoneNoFlagCoversASeatsChipsOrDice(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"d12-poker", "liars-dice"} {
		b := newBrowser(t)
		b.phone()
		b.sitAt(fullTable(game, modelNames[0]))
		b.until(canMove)
		eval[bool](b, `document.querySelectorAll(".flags").forEach(flags => flags.innerHTML = "<span>you</span> <span>takes the hand</span>"), true`)
		if covered := eval[[]string](b, `[...document.querySelectorAll(".place :is(.stack, .die)")].filter(piece =>
			piece.getBoundingClientRect().bottom > piece.closest(".place").querySelector(".flags").getBoundingClientRect().top + 1).map(piece => piece.outerHTML)`); len(covered) > 0 {
			t.Errorf("in %s, flags cover %q", game, covered)
		}
		b.screenshot("flags-" + game)
	}
}
