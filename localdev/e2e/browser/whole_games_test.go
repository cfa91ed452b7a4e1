package browser

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// An input is a way to work a page.
type input struct {
	name  string
	start func(b *browser, name, game string)
	use   func(b *browser, selector string)
}

var inputs = []input{
	{"clicking", (*browser).takeSeat, (*browser).click},
	{"keyboard", (*browser).takeSeatByKeyboard, func(b *browser, selector string) { b.tabTo(selector); b.press(kb.Enter) }},
}

// tabTo fails the test unless Tab leads to an element, and the element is then on the screen.
func (b *browser) tabTo(selector string) {
	b.t.Helper()
	for presses := 0; !eval[bool](b, "document.activeElement.matches("+strconv.Quote(selector)+")"); presses++ {
		if presses > 100 {
			b.t.Fatalf("Tab does not reach %s", selector)
		}
		b.press(kb.Tab)
	}
	b.until(`(box => box.bottom > 0 && box.top < innerHeight)(document.activeElement.getBoundingClientRect())`)
}

func (b *browser) takeSeatByKeyboard(name, game string) {
	b.t.Helper()
	b.visit("/")
	b.tabTo("#seat-name")
	b.press(name)
	b.tabTo("#seat-game")
	b.press(kb.Home)
	for range catalog.IDs() {
		if eval[string](b, "document.activeElement.value") != game {
			b.press(kb.ArrowDown)
		}
	}
	b.tabTo("#seat-start")
	b.press(kb.Enter)
}

// markChoice counts round the buttons that play a move, so that a game tries each kind, and returns a selector.
func (b *browser) markChoice(count int) string {
	eval[bool](b, fmt.Sprintf(`(buttons => buttons[%d %% buttons.length].toggleAttribute("data-chosen"))(document.querySelectorAll("#choices button[value]"))`, count))
	return "[data-chosen]"
}

func TestEveryGameIsPlayedToItsEndByClickingAndByKeyboardAtBothWidths(t *testing.T) {
	t.Parallel()
	widths := []struct {
		name   string
		resize func(*browser)
	}{{"phone", (*browser).phone}, {"desktop", (*browser).desktop}}
	for _, game := range catalog.IDs() {
		for _, input := range inputs {
			for _, width := range widths {
				t.Run(game+"/"+input.name+"/"+width.name, func(t *testing.T) {
					t.Parallel()
					b := newBrowser(t)
					width.resize(b)
					input.start(b, "Ada", game)
					b.see(".clock", "Time left")
					moves := 0
					b.playOut(func() { moves++; input.use(b, b.markChoice(moves)) })
					b.wantGameOf(game, moves)
					b.wantNoSidewaysScroll()

					input.use(b, "#to-record")
					b.see(".standings", "Ada")
					b.until(`document.querySelector("#chapter-back")?.checkVisibility()`)
					input.use(b, "#chapter-back")
					b.see("#position h2", "Position at step")
					b.see("#board", "Ada")
				})
			}
		}
	}
}

// wantGameOf checks the page's result, and the game that the form started, against the server.
func (b *browser) wantGameOf(game string, moves int) {
	b.t.Helper()
	view := must(b.api.Table(b.sessionID(), "").View(b.t.Context()))
	if stored := len(b.stepsBy(view.ID, 1, engine.KindMove)); view.Game != game || view.Status != engine.Finished || stored != moves {
		b.t.Fatalf("%d choices made %d moves, in a game of %s that is %s", moves, stored, view.Game, view.Status)
	}
	if info := catalog.Newest(game).Info(); len(view.Seats) != info.TableSize() || view.Seats[len(view.Seats)-1].Bot != info.Regular {
		b.t.Errorf("the form seated %+v, want a table of %d with %s", view.Seats, info.TableSize(), info.Regular)
	}
	if got, want := strings.Fields(b.text("#result .you")), view.Seats[0]; got[0] != cmp.Or(want.Team, strconv.Itoa(*want.Rank)) || got[len(got)-1] != strconv.Itoa(*want.Score) {
		b.t.Errorf("the result is %q, want team %q or rank %d, and score %d", got, want.Team, *want.Rank, *want.Score)
	}
}

func TestEveryGamesSeatAndRecordAreAccessibleAndFit(t *testing.T) {
	t.Parallel()
	for _, game := range catalog.IDs() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			look := func(name string) {
				b.see(".felt", modelNames[1])
				for _, resize := range []func(){b.phone, b.desktop} {
					resize()
					b.wantSeatsToFit()
				}
				b.wantAccessible()
				b.lookEverywhere(game + "-" + name)
			}
			spec := fullTable(game, modelNames[0])
			spec.Talk = engine.TalkWhispers
			m := match{b, b.sitAt(spec)}
			b.move(b.clickSafeMove)
			look("seat")
			b.visit(m.path())
			look("live")
			m.finish()
			b.visit(m.path() + "/play")
			b.until(gameIsOver)
			look("result")
			b.visit(m.path() + "?step=30&dice=all")
			look("finished")
		})
	}
}
