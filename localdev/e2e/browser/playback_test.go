package browser

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// shownTable is a table that a page drew, and for how long.
type shownTable struct {
	Seq   int
	Phase string
	Ms    float64
}

// noteTables has later pages keep a list of the tables that they draw.
func (b *browser) noteTables() {
	b.readAlong()
	b.beforeEachPage(`window.tables = [];
	new MutationObserver(() => {
		const table = document.querySelector(".table"), last = tables.at(-1);
		if (!table?.querySelector(".near") || table === window.noted) return;
		if (last) last.Ms = performance.now() - last.at;
		window.noted = table;
		tables.push({ Seq: Number(table.dataset.seq), Phase: table.querySelector(".stage span")?.textContent, at: performance.now() });
	}).observe(document, { childList: true, subtree: true })`)
}

// wantShowdownToHaveStayed also holds the tables to their order. A slow machine can only lengthen a pause.
func (b *browser) wantShowdownToHaveStayed() []shownTable {
	b.t.Helper()
	tables := eval[[]shownTable](b, "tables")
	if !slices.IsSortedFunc(tables, func(a, b shownTable) int { return a.Seq - b.Seq }) {
		b.t.Errorf("the tables were out of order: %+v", tables)
	}
	if !slices.ContainsFunc(tables, func(table shownTable) bool { return table.Phase == "Showdown" && table.Ms > 2500 }) {
		b.t.Errorf("no showdown stayed long enough to read: %+v", tables)
	}
	return tables
}

// toLastCheck plays a duel up to the check that brings the first showdown.
func (m match) toLastCheck() {
	for range 5 {
		m.act(engine.Move{})
	}
}

// watchShowdownBegin has a page open, and caught up, when a duel's first showdown comes.
func (b *browser) watchShowdownBegin(open func(*browser, match)) {
	b.t.Helper()
	m := b.duel()
	m.toLastCheck()
	open(b, m)
	b.until(`document.querySelector("#skip").hidden`)
	m.act(engine.Move{})
}

func TestAShowdownIsDrawnAndStaysBeforeTheNextDeal(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		b.noteTables()
		b.watchShowdownBegin(open)
		b.see(".stage", "Showdown")
		b.wantAll(".die.unseen", "outerHTML")
		b.see(".took", "takes the hand")
		b.screenshot("showdown-" + t.Name()[len(t.Name())-4:])
		b.see(".stage", "Hand 2 of 2")
		b.wantShowdownToHaveStayed()
	})
}

func TestTheBotsMovesArePlayedOutOneByOneBeforeYourChoices(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.noteTables()
	spec := headsUp("lucky-hand")
	spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: "caller"}, engine.SeatSpec{Bot: "caller"})
	b.sitAt(spec)
	b.see("#now", "checks")
	b.wantAll("#choices button", "outerHTML")
	b.until(canMove)
	var seqs []int
	for _, table := range eval[[]shownTable](b, "tables") {
		seqs = append(seqs, table.Seq)
	}
	if !slices.Equal(seqs, []int{2, 3, 4, 5}) {
		t.Errorf("the page drew the steps %v, want the start and each of three checks", seqs)
	}
}

func TestAPlayerWhoBustsSeesThatShowdownAndCanSkipTheRest(t *testing.T) {
	t.Parallel()
	for name, skip := range map[string]func(*browser){
		"button": func(b *browser) { b.click("#skip") },
		"key":    func(b *browser) { b.press(kb.Escape) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			b.noteTables()
			b.sitAt(engine.Spec{
				Game: "holdem", Seats: []engine.SeatSpec{{Name: "Ada"}, {Bot: "caller"}, {Bot: "caller"}}, TurnSeconds: new(600), Options: map[string]int{"hands": 40},
				// Ada has nothing, and the others split the pot with a pair of aces.
				Dice: map[string]int{"h1/s1/c1": 1, "h1/s1/c2": 6, "h1/s2/c1": 49, "h1/s2/c2": 50, "h1/s3/c1": 51, "h1/s3/c2": 52, "h1/b1": 23, "h1/b2": 28, "h1/b3": 37, "h1/b4": 42, "h1/b5": 47},
			})
			b.click(".sizes :last-child")
			b.click("[value=raise]")
			b.see(".stage", "Showdown")
			b.see(".stage", "Hand 1 of 40")
			b.see(".stage", "Hand 2 of 40")
			b.wantShowdownToHaveStayed()
			before := eval[int](b, "tables.length")
			skip(b)
			b.until(gameIsOver)
			if drawn := eval[int](b, "tables.length") - before; drawn > 8 {
				t.Errorf("%d more tables were drawn after Skip", drawn)
			}
			b.see("#story", "Hand 40 ended")
		})
	}
}

func TestPlayingOutLeavesMostOfAShortTurn(t *testing.T) {
	b := newBrowser(t)
	b.noteTables()
	spec := fullTable("holdem", "Ada")
	spec.TurnSeconds = new(6)
	b.sitAt(spec)
	b.until(canMove)
	total := 0.0
	for _, table := range eval[[]shownTable](b, "tables") {
		total += table.Ms
	}
	// At its own pace, the opening would take longer than the turn.
	if missed := b.stepsBy(b.sessionID(), 1, engine.KindMove); len(missed) > 0 && total > 4000 {
		t.Errorf("playing out took %.0f ms, and the turn was missed", total)
	}
}

func TestAHiddenSeatKeepsTheShowdownForItsPlayersReturn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.noteTables()
	m := b.duel()
	m.toLastCheck()
	b.sit(m.Seating, 1)
	b.until(canMove)
	b.hide()
	m.act(engine.Move{})
	b.until(`!document.querySelector("#skip").hidden`)
	time.Sleep(1500 * time.Millisecond) // Time enough for a page that went on to reach the showdown.
	b.wantAll(".took", "outerHTML")

	// Each glance is shorter than the showdown, as when one person has two seats.
	b.eventually("the glances to add up", func() bool {
		b.reveal()
		defer time.Sleep(100 * time.Millisecond)
		defer b.hide()
		time.Sleep(500 * time.Millisecond)
		return strings.Contains(b.text(".stage"), "Hand 2 of 2")
	})
	b.wantShowdownToHaveStayed()
}

func TestTalkAppearsAtTheSeatThatSaidIt(t *testing.T) {
	t.Parallel()
	onBothPages(t, func(t *testing.T, open func(*browser, match)) {
		b := newBrowser(t)
		m := b.duel()
		open(b, m)
		m.hear(b, "Feeling lucky?")
		b.see(".place[data-seat='2'] .bubble", "Feeling lucky?")
		m.act(engine.Move{})
		m.act(engine.Move{Say: "<b>Very</b>, as it happens. This goes on for long enough that it cannot fit in the bubble, which keeps to two lines and leaves the rest to the log."})
		b.see(".place[data-seat='1'] .bubble", "<b>Very</b>")
		b.see(".place[data-seat='2'] .bubble", "Feeling lucky?")
		b.lookEverywhere("talk-" + t.Name()[len(t.Name())-4:])
		b.until(`!document.querySelector("[data-seat='2'] .bubble")`)
	})
}

func TestTheGamesWinnerIsMarkedAndNamedAndNotTheLastHands(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.duel()
	for _, action := range []string{"bet", "call", "keep", "keep", "bet", "fold", "check", "fold"} { // Bo wins much, and then Ada a little.
		m.act(named(action))
	}
	for _, open := range []func(){func() { b.sit(m.Seating, 1) }, func() { b.visit(m.path()) }} {
		open()
		b.see(".verdict", "Bo GUEST wins the game")
		b.wantAll(".winner .name", "innerText", "Bo")
		b.wantAll(".took .name", "innerText", "Ada")
	}
	b.lookEverywhere("winner")
	b.wantAll("[property='og:title']", "content", "Lucky Hand: [guest] Ada and [guest] Bo")
	b.until(`document.querySelector("[property='og:description']").content.startsWith("[guest] Bo wins the game. Final chips: [guest] Bo 22, [guest] Ada 18.")`)
	b.click("#back")
	b.until(`!document.querySelector(".verdict, .winner")`)

	drawn := b.duel()
	for _, action := range []string{"fold", "fold"} {
		drawn.act(named(action))
	}
	b.visit(drawn.path())
	b.see(".verdict", "The game is a draw")
	b.wantAll(".winner, .decided", "outerHTML")
}
