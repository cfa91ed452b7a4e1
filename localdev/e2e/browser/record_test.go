package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/luckyhand"
	"github.com/parlor/parlor/localdev/internal/server"
)

// match is a session whose named seats the test plays over the API.
type match struct {
	b *browser
	*engine.Seating
}

func (b *browser) startMatch(spec engine.Spec) match {
	spec.TurnSeconds = new(600)
	return match{b, must(b.api.Create(b.t.Context(), spec))}
}

func seatsNamed(names ...string) (seats []engine.SeatSpec) {
	for _, name := range names {
		seats = append(seats, engine.SeatSpec{Name: name})
	}
	return seats
}

func (m match) path() string { return "/sessions/" + m.ID }

// act plays for whoever is to act, and their default if the move has no action.
// It returns false if the game is over.
func (m match) act(move engine.Move) bool {
	ctx := m.b.t.Context()
	toAct := must(m.b.api.Table(m.ID, "").View(ctx)).ToAct
	if len(toAct) == 0 {
		return false
	}
	i := slices.IndexFunc(m.Tokens, func(token engine.Token) bool { return token.Seat == toAct[0] })
	seat := m.b.api.Table(m.ID, m.Tokens[i].Token)
	view := must(seat.View(ctx))
	if move.Turn = &view.Turn; move.Name == "" {
		move.Action = view.DefaultAction.Action
	}
	must(seat.Act(ctx, move))
	return true
}

func (m match) finish() {
	for playing := true; playing; {
		playing = m.act(engine.Move{})
	}
}

// publishedMatch plays the published game, with the given words added by move number.
func (b *browser) publishedMatch(words map[int]engine.Move) match {
	var published struct {
		engine.Spec
		Moves []struct {
			Action string
			Die    int
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("../../../engine/games/luckyhand/testdata/nova-silas-vera.json")), &published); err != nil {
		b.t.Fatal(err)
	}
	m := b.startMatch(published.Spec)
	for i, played := range published.Moves {
		move := words[i+1]
		move.Action = engine.Action{Name: played.Action, Args: engine.Args{"die": played.Die}}
		m.act(move)
	}
	return m
}

// veraBluffs goes with the second move, which is steps 4 and 5.
var veraBluffs = map[int]engine.Move{2: {Say: "I would fold if I were you.", Note: "Seven pips. Pure bluff."}}

func (b *browser) wantAll(selector, property string, want ...string) {
	b.t.Helper()
	script := fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.%s.replace(/\\s+/g, ' ').trim())", selector, property)
	if got := eval[[]string](b, script); !slices.Equal(got, want) {
		b.t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func (b *browser) wantDice(seat int, want ...string) {
	b.t.Helper()
	b.wantAll(fmt.Sprintf("#board [data-seat='%d'] .die", seat), "ariaLabel", want...)
}

func (b *browser) seeStep(step int) {
	b.t.Helper()
	b.see("#permalink", fmt.Sprintf("Step %d of", step))
}

func (b *browser) wantPublishedRecord() {
	b.t.Helper()
	b.wantAll("h1, h2", "innerText", "Lucky Hand: Nova GUEST, Silas GUEST and Vera GUEST", "Players and result", "Review", "Final position", "Moves", "Chat", "Rules")
	b.wantAll(".standings tbody tr", "textContent", "Seat 1Nova guest123", "Seat 2Silas guest271", "Seat 3Vera guest212")
	b.wantAll(".figures tbody td", "textContent", strings.Fields("17 19 24  8 29 23  5 28 27  13 25 22  12 27 21")...)
	b.wantAll("#board .winner .name", "innerText", "Silas")
	b.wantDice(2, "4", "6", "1")
	if moves := eval[int](b, "document.querySelectorAll('#moves .move').length"); moves != 48 {
		b.t.Errorf("%d moves are listed, want 48", moves)
	}
	b.see("#dateline", "finished · 48 moves")
	b.see(".warning", "Seeded game")
	b.see("#chat", "I would fold if I were you.")
	b.see("#moves [data-seq='4']", "Pure bluff")
	b.see(".closing", "Times are UTC")
}

func TestThePublishedGameReplaysByKeysButtonsAndLinks(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.publishedMatch(veraBluffs)
	b.visit(m.path())
	b.wantPublishedRecord()
	b.see(".fairness", m.Commitment)
	b.screenshot("record-published")

	b.click("#moves [data-seq='3'] .when")
	b.seeStep(3)
	b.press(kb.ArrowRight)
	b.seeStep(5)
	b.wantAll("#lately > :last-child", "innerText", "Seat 3 Vera GUEST bets pays 2 I would fold if I were you.")
	b.wantAll("#board .to-act .name", "innerText", "Nova")
	b.wantDice(3, "hidden die", "hidden die", "hidden die")

	b.click("#all-dice")
	b.see("#lately", "Pure bluff")
	b.wantDice(3, "secret 2", "secret 4", "secret 1")

	b.until("location.search === '?step=5&dice=all'")
	b.visit(m.path() + eval[string](b, "document.getElementById('permalink').search"))
	b.wantDice(3, "secret 2", "secret 4", "secret 1")
	b.click("#back")
	b.seeStep(3)
	b.click("#chapter-on")
	b.see("#board .stage", "Hand 2 of 5")
	b.click("#chapter-back")
	b.seeStep(2)

	b.click("#play")
	b.until("document.getElementById('slider').valueAsNumber > 3")
	b.click("#play")
	b.wantAll("#play", "innerText", "Play")
	b.typeInto("#slider", kb.End)
	b.see("#position h2", "Final position")
}

func TestARecordAndItsReplayNeedNoJavaScript(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.publishedMatch(veraBluffs)
	b.withoutJavaScript()
	b.visit(m.path())
	b.wantPublishedRecord()

	b.click("#moves [data-seq='3'] .when")
	b.seeStep(3)
	b.click("#all-dice")
	b.click("#on")
	b.seeStep(5)
	b.see("#lately", "Pure bluff")
	b.wantDice(3, "secret 2", "secret 4", "secret 1")
	b.screenshot("record-without-javascript")
}

func TestALongReplayFetchesOnlyTheFramesThatItShows(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := b.startMatch(engine.Spec{
		Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}, Options: map[string]int{"hands": 100, "chips": 500},
	})
	b.visit(m.path() + "?step=600#position")
	for step := 601; step <= 603; step++ {
		b.press(kb.ArrowRight)
		b.seeStep(step)
	}
	b.press(strings.Repeat(kb.ArrowLeft, 4))
	b.seeStep(599)
	frames := slices.DeleteFunc(b.requests(), func(url string) bool { return !strings.Contains(url, "/frames") })
	if len(frames) != 2 {
		t.Errorf("want the two windows that meet at step 600, got %q", frames)
	}
}

func TestMarkupInNamesChatAndNotesIsShownAsText(t *testing.T) {
	t.Parallel()
	const name, say, note = `<img src=x id=planted>`, `</ol><script id=planted>alert(1)</script>`, `"><b id=planted>&amp;`
	b := newBrowser(t)
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", name), Options: map[string]int{"hands": 1}, Seed: new(name)})
	wantText := func(selector, text string) {
		b.see(selector, text)
		b.wantAll("#planted", "outerHTML")
	}
	b.visit(m.path())
	m.act(engine.Move{Say: say, Note: note})
	wantText("#chat", say)
	m.finish()
	wantText("#moves", note)
	b.click("#all-dice")
	b.click("#moves .move .when")
	for selector, text := range map[string]string{"h1": name, "#board": name, ".fairness": name, "#lately": note} {
		wantText(selector, text)
	}
}

func TestARecordFitsAPhoneAndADesk(t *testing.T) {
	t.Parallel()
	long := seatsNamed(strings.Repeat("W", 40), "Professor Wilhelmina Featherstonehaugh", "Bo", "مرحبا بالعالم")
	crowd := append(long, engine.SeatSpec{Bot: "odds"}, engine.SeatSpec{Bot: "caller"})
	for name, spec := range map[string]engine.Spec{
		"d12-6":   {Game: "d12-poker", Seats: crowd, Options: map[string]int{"chips": 1_000_000, "ante": 50_000, "hands": 3}},
		"lucky-2": {Game: "lucky-hand", Seats: long[1:3], Options: map[string]int{"hands": 2}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			look := func(state string) {
				b.phone()
				b.scheme("light")
				b.wantNoSidewaysScroll()
				b.screenshot("record-" + name + "-" + state + "-phone")
				b.desktop()
				b.scheme("dark")
				b.wantNoSidewaysScroll()
				b.screenshot("record-" + name + "-" + state + "-desktop")
			}
			spec.Seed = new(strings.Repeat("seed", 60))
			m := b.startMatch(spec)
			m.act(engine.Move{Say: strings.Repeat("unbroken", 20), Note: strings.Repeat("unbroken", 20)})
			b.visit(m.path())
			look("live")
			m.finish()
			b.visit(m.path() + "?step=16&dice=all")
			look("finished")
		})
	}
}

// undrawn is a game with no Scene.
type undrawn struct{ engine.Game }

func TestAGameWithNoSceneIsReplayedAsItsText(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, server.Config{Games: engine.Catalog{undrawn{luckyhand.New()}}})
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo")})
	m.finish()
	b.visit(m.path() + "?step=3")
	b.see("#board .in-words", "Hand 1 of 5")
	b.typeInto("#slider", kb.End)
	b.see("#board .in-words", "Hand 5 of 5 was the last")
	b.wantAll(".die, .chart", "outerHTML")
	b.screenshot("record-undrawn")
}

// turnTeller is a game with no Scene, whose words need to know who is to act.
type turnTeller struct{ engine.Game }

func (turnTeller) Describe(view *engine.View) string {
	if view.Status != engine.Active {
		return "It is over."
	}
	return fmt.Sprintf("Seat %d is thinking.", view.ToAct[0])
}

func TestAGameThatDescribesWhoIsToActHasARecord(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, server.Config{Games: engine.Catalog{turnTeller{luckyhand.New()}}})
	m := b.startMatch(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo")})
	b.visit(m.path())
	b.see("#board", "Seat 2 is thinking.")
	m.finish()
	b.see("#board", "It is over.")
	b.until(`document.querySelector("#extras[data-status=finished]")`) // The lists have been drawn again.
	b.click("#moves .move .when")
	b.see("#board", "Seat 1 is thinking.")
}
