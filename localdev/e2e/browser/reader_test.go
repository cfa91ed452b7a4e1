package browser

import (
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

func (b *browser) topOf(selector string) float64 {
	return eval[float64](b, fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().top", selector))
}

// wantStill fails if a change moves something on the screen.
func (b *browser) wantStill(selector string, change func()) {
	b.t.Helper()
	before := b.topOf(selector)
	change()
	if after := b.topOf(selector); math.Abs(after-before) > 2 {
		b.t.Errorf("%s moved from %.0f to %.0f", selector, before, after)
	}
}

func (m match) seq() int { return must(m.b.api.Table(m.ID, "").View(m.b.t.Context())).Seq }

func (m match) playPast(seq int, move engine.Move) {
	for m.seq() <= seq {
		m.act(move)
	}
}

func TestTheClockIsTrueAfterAStepBack(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	m.act(engine.Move{})
	b.visit(m.path())
	b.click("#back")
	b.seeStep(2)
	b.sleepFor(3 * time.Minute)
	b.click("#to-live")
	b.see(".clock", "6:5")
	b.sleepFor(time.Minute)
	b.see(".clock", "5:5")
}

func TestAReaderKeepsTheirPlaceAsAGamePassesAPageAndEnds(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"hands": 80, "chips": 500}})
	noted := engine.Move{Say: "Hm.", Note: "A note, which the end reveals."}
	m.playPast(980, noted)
	b.visit(m.path())
	b.see(".pager", "Steps 501 to")
	line := eval[string](b, `{
		const li = document.querySelectorAll("#moves .move")[150];
		scrollBy({top: li.getBoundingClientRect().top - innerHeight / 3 + 5, behavior: "instant"});
		"#moves .move[data-seq='" + li.dataset.seq + "']";
	}`)
	b.wantStill(line, func() {
		m.playPast(1020, noted)
		b.see(".pager", fmt.Sprintf("Steps 501 to %d of %[1]d", m.seq()))
	})
	b.wantStill(line, func() {
		m.finish()
		b.see(line, "A note")
		b.see("#review", "Review")
	})
	b.see("#moves", "The game ends.")
	if !eval[bool](b, `{ const seqs = [...document.querySelectorAll("#moves .move")].map(li => li.dataset.seq); new Set(seqs).size === seqs.length }`) {
		t.Error("a move is listed twice")
	}
}

func TestTheChartTheHeadingsAndTheChatCatchUp(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo")})
	b.visit(m.path())
	for hand := 1; hand <= 2; hand++ {
		for range 6 {
			m.act(engine.Move{Say: strings.Repeat("Chatter. ", 30)})
		}
		b.see("#moves", fmt.Sprintf("Hand %d ended", hand))
	}
	b.until(`document.querySelectorAll(".figures tbody tr").length === 2`)
	b.wantAll("#moves .chapter", "innerText", "Hand 1 of 5", "Hand 2 of 5")
	m.hear(b, "The newest line.")
	b.click(".sections [href='#chat']")
	b.wantInView("#chat li:last-child .said")
}

func TestAClosingCallOrFoldIsDrawnAsMade(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	for _, action := range []string{"check", "check", "keep", "keep", "bet", "call", "bet", "fold"} {
		m.act(named(action))
	}
	b.visit(m.path() + "?step=8")
	b.see("#lately > :last-child", "calls")
	b.wantAll(".pot strong, .stack b", "innerText", "15", "10", "15")
	b.click("#moves .move:has(+ .outcome + .routine) .when")
	b.see("#lately > :last-child", "folds")
	b.see("#board .idle", "folded")
}

func TestAControlKeepsItsOwnKeys(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	waiting := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}, {Open: true}}})
	must(b.api.Table(waiting.ID, waiting.Tokens[0].Token).Say(t.Context(), engine.Message{Text: "Anyone?"}))
	b.visit(waiting.path())
	b.typeInto("#join-name", "Bo"+kb.ArrowLeft+"r")
	b.wantAll("#join-name", "value", "Bro")
	b.seeStep(2)

	m := b.publishedMatch(nil)
	b.visit(m.path() + "?step=22")
	b.typeInto("#all-dice", kb.Enter)
	b.until(`document.querySelector("#board .die.secret") && location.search === "?step=22&dice=all"`)
}

func TestOnAPhoneTheButtonsKeepStillAndAShowdownIsReadWhole(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"d12-poker", "holdem"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			b.phone()
			spec := fullTable(game)
			for i := range spec.Seats {
				spec.Seats[i].Bot = "caller"
			}
			b.visit(b.startMatch(spec).path() + "?step=2")
			b.wantInView("#board .far .place")
			eval[bool](b, `document.querySelector("#on").scrollIntoView({block: "center"}), true`)
			for step := 3; !strings.Contains(b.text(".stage"), "Showdown"); step++ {
				b.wantStill("#on", func() { b.click("#on"); b.seeStep(step) })
			}
			if eval[bool](b, `{ const box = document.querySelector(".lately"); box.scrollHeight > box.clientHeight }`) {
				t.Error("the result is in a box that scrolls")
			}
			b.screenshot("showdown-phone-" + game)
		})
	}
}

func TestOnAPhoneALongGamesChatIsATapAwayAndThePagerKeepsTheReplay(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.phone()
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}, Options: map[string]int{"hands": 200, "chips": 1000}})
	for _, prepare := range []func(){func() {}, b.withoutJavaScript} {
		prepare()
		b.visit(m.path() + "?step=22&dice=all")
		eval[bool](b, "scrollTo(0, 9000), true")
		b.wantInView(".sections a")
		b.click(".sections [href='#chat']")
		b.wantInView("#chat h2")
		b.follow("#chat [rel=next]")
		b.see("#chat .pager", "Steps 501")
		b.seeStep(22)
		b.until(`document.querySelector("#all-dice").checked && location.hash === "#chat"`)
	}
}

func TestARecordSaysWhatItIs(t *testing.T) {
	b := newBrowser(t)
	withheld := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), RevealSeed: new(false)})
	withheld.act(engine.Move{Note: "My thought."})
	withheld.finish()
	b.visit(withheld.path() + "?step=3")
	b.see("#extras", "The seed is withheld")
	b.click("#all-dice")
	b.see("#lately", "My thought.")
	b.wantAll(".die:not(.unseen)", "outerHTML")
	b.lookEverywhere("record-withheld")

	b.visit(b.startMatch(engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}, JoinSeconds: new(3)}).path())
	b.wantAll("#dateline .badge", "innerText", "Waiting for players")
	b.see("#dateline .badge", "Cancelled")
	b.visit(eval[string](b, "location.pathname"))
	b.click("#back")
	b.see(".stage", "Waiting for players")
	b.click("#on")
	b.see(".stage", "Cancelled")

	unplayed := b.startMatch(engine.Spec{Game: "d12-poker", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"chips": 10, "ante": 10}})
	b.visit(unplayed.path() + "?step=2")
	b.see(".stage", "Hand 1 of")
	b.click("#moves .outcome:has(+ .routine) .when")
	b.see(".stage", "Showdown")
}

func TestAGameOfSeveralDaysGivesTheDateOnceItHasChanged(t *testing.T) {
	t.Parallel()
	store, now := memory.New(), time.Date(2026, time.March, 1, 23, 0, 0, 0, time.UTC)
	past := arena.New(arena.Config{Store: store, Games: catalog, Now: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)})
	seating := must(past.Create(t.Context(), "", engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"hands": 1}, TurnSeconds: new(86400)}))
	for view := &seating.View; view.Status == engine.Active; now = now.Add(20 * time.Hour) {
		token := seating.Tokens[view.ToAct[0]-1].Token
		move := engine.Move{Action: must(past.View(t.Context(), view.ID, token, arena.Wait{})).DefaultAction.Action, Say: "Good day."}
		view = must(past.Act(t.Context(), view.ID, token, move, arena.Wait{}))
	}
	b := newBrowserOn(t, server.Config{Store: store})
	b.visit("/sessions/" + seating.ID)
	b.see("#dateline", "1 Mar")
	for _, list := range []string{"#moves .move", "#chat li"} {
		b.wantAll(list+" .when", "textContent", "23:00:00", "2 Mar 19:00:00", "3 Mar 15:00:00", "4 Mar 11:00:00", "5 Mar 07:00:00", "6 Mar 03:00:00")
	}
	b.lookEverywhere("record-days")
}

func TestNamesThatDifferOnlyAtTheirEndsCanBeToldApart(t *testing.T) {
	t.Parallel()
	for _, game := range catalog.IDs() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			spec := fullTable(game, "anthropic/claude-sonnet-4-5-20250929-001", "anthropic/claude-sonnet-4-5-20250929-002")
			b.visit(b.startMatch(spec).path())
			for _, resize := range []func(){b.phone, b.desktop} {
				resize()
				b.wantSeatsToFit()
			}
		})
	}
}
