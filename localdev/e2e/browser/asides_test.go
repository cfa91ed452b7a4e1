package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// village seats the wolves Ada and Bo, the seer Cy, the doctor Di and three villagers.
func (b *browser) village() match {
	roles := map[string]int{}
	for seat := 1; seat <= 7; seat++ {
		roles[fmt.Sprint("role/s", seat)] = seat
	}
	return b.startMatch(engine.Spec{
		Game: "werewolf", Seats: seatsNamed("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"), Dice: roles, Options: map[string]int{"talk_rounds": 1},
	})
}

// tabAt opens a seat's page in a browser of its own.
func (m match) tabAt(seat int) *browser {
	tab := newTab(m.b.t, m.b.url)
	tab.sit(m.Seating, seat)
	tab.see("#voice", " ")
	return tab
}

func (b *browser) wantSaid(selector, text string, times int) {
	b.t.Helper()
	if got := strings.Count(b.text(selector), text); got != times {
		b.t.Errorf("%s has %q %d times, want %d:\n%s", selector, text, got, times, b.text(selector))
	}
}

func TestNightTalkIsSeenLiveByTheOtherWolfAndByNobodyElse(t *testing.T) {
	t.Parallel()
	const plot, reply, prayer = "Take <b>Gus</b>.", "Gus it is.", "Spare me."
	spectator := newBrowser(t)
	m := spectator.village()
	spectator.visit(m.path())
	ada, bo, cy := m.tabAt(1), m.tabAt(2), m.tabAt(3)
	ada.see("#voice", "only Bo")
	cy.see("#voice", "Nobody will hear")

	ada.typeInto("#chat-text", plot+kb.Enter)
	cy.typeInto("#chat-text", prayer+kb.Enter)
	bo.see("#story .private", plot)
	bo.see("#story .private", "Privately to Bo")
	cy.see("#story .private", "Heard by nobody")
	bo.lookEverywhere("werewolf-night")
	bo.wantNoWait()

	bo.typeInto("#chat-text", reply)
	bo.wantAll("#choices button:last-child", "innerText", "Seat 7 Gus GUEST")
	bo.click("#choices button:last-child")
	ada.see("#story .move .private", reply)
	ada.click("#choices button:last-child")
	ada.see("#prompt", "Waiting")
	ada.excuse("409")
	ada.typeInto("#chat-text", "Too slow.")
	for range 5 {
		m.act(engine.Move{})
	}
	ada.see("#chat-refusal", "no longer private")
	ada.typeInto("#chat-text", kb.Enter)
	ada.see("#chat-refusal", "that was not sent")
	spectator.wantSaid("main", "Too slow.", 0)
	for tab, heard := range map[*browser][3]int{ada: {1, 1, 0}, bo: {1, 1, 0}, cy: {0, 0, 1}, spectator: {}} {
		tab.see("main", "in night 1")
		for i, line := range []string{plot, reply, prayer} {
			tab.wantSaid("#story, main:not(:has(#story))", line, heard[i])
		}
	}
	cy.see("#story .told", "Told privately to Cy")
	spectator.wantAll(".private, .told, .role.secret", "outerHTML")

	m.finish()
	for _, line := range []string{plot, reply, prayer} {
		spectator.see("#chat", line)
		spectator.wantSaid("#chat", line, 1)
	}
	spectator.see("#moves", "Told privately to Cy")
	spectator.click("#chat .when")
	spectator.see("#lately", plot)
	spectator.lookEverywhere("werewolf-asides")
}

func TestASpeechGoesWithTheMoveTheDeadAreMutedAndATeamWins(t *testing.T) {
	t.Parallel()
	const speech = "I saw nothing, and I trust nobody."
	b := newBrowser(t)
	m := b.village()
	for range 7 { // The wolves' default is Cy.
		m.act(engine.Move{})
	}
	b.sit(m.Seating, 3)
	b.see("#voice", "You cannot talk now: you are out")
	b.until(`document.querySelector("#chat-text").disabled`)

	speaker := must(b.api.Table(m.ID, "").View(t.Context())).ToAct[0]
	b.sit(m.Seating, speaker)
	b.see("#chat-terms", "Everyone will hear. What you type here goes with your move.")
	b.typeInto("#chat-text", speech)
	b.lookEverywhere("werewolf-speech")
	b.click("#choices [value=speak]")
	b.see("#story .move .said", speech)
	b.wantAll("#chat-text", "value", "")

	m.finish()
	for seat, want := range map[int]string{1: "Your team wins", 3: "Your team loses"} {
		b.sit(m.Seating, seat)
		b.see("#prompt", want)
	}
	b.follow("#to-record")
	b.see("#verdict", "Winning team: wolves")
	b.wantAll(".standings td:last-child", "innerText", "won", "won", "lost", "lost", "lost", "lost", "lost")
}
