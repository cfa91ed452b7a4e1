package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

var modelNames = []string{
	"claude-sonnet-4-5-20250929", "claude-sonnet-4-6", "meta-llama/Llama-3.3-70B-Instruct-Turbo", "gpt-4o", "gemini-2.5-flash-preview-05-20",
	"Qwen3-235B-A22B", "Bo", "mistral-large-2411", "deepseek-r1-distill-llama-70b", "Wilhelmina Featherstonehaugh",
}

// fullTable has the named seats first, and then the game's regular bot under models' names.
func fullTable(game string, names ...string) engine.Spec {
	info := catalog.Newest(game).Info()
	seats := seatsNamed(names...)
	for _, name := range modelNames[len(names):info.MaxSeats] {
		seats = append(seats, engine.SeatSpec{Name: name, Bot: info.Regular})
	}
	return engine.Spec{Game: game, Seats: seats, Seed: new("full"), TurnSeconds: new(600)}
}

// wantSeatsToFit fails if a name, a die or a card spills from its place.
func (b *browser) wantSeatsToFit() {
	b.t.Helper()
	spilt := eval[[]string](b, `[...document.querySelectorAll(".place :is(.name, .mark, .die, .playing-card, .role, .stack)")].filter(piece => {
		const inner = piece.getBoundingClientRect(), outer = piece.closest(".place").getBoundingClientRect();
		const isCut = piece.matches(".name") && piece.scrollHeight > piece.clientHeight + 2;
		return isCut || inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
	}).map(piece => piece.outerHTML)`)
	if len(spilt) > 0 {
		b.t.Errorf("these do not fit: %q", spilt)
	}
}

func TestEverySeatsColourStandsOutFromThePageAndIsItsOwn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.visit(b.startMatch(fullTable("werewolf", "Ada")).path())
	for _, scheme := range []string{"light", "dark"} {
		b.scheme(scheme)
		contrasts := eval[map[string]float64](b, `Object.fromEntries([...document.querySelectorAll(".standings .token")].map(token => {
			const luminance = colour => colour.match(/\d+/g).slice(0, 3).map(c => ((c / 255 + .055) / 1.055) ** 2.4)
				.reduce((sum, c, i) => sum + c * [.2126, .7152, .0722][i], .05);
			const { color, backgroundColor } = getComputedStyle(token), ratio = luminance(color) / luminance(backgroundColor);
			return [backgroundColor, backgroundColor.startsWith("rgba") ? 0 : Math.max(ratio, 1 / ratio)];
		}))`)
		for colour, contrast := range contrasts {
			if contrast < 4.5 || len(contrasts) != engine.MaxSeats {
				t.Errorf("in %s, %s is one of %d colours, with a contrast of %.1f", scheme, colour, len(contrasts), contrast)
			}
		}
	}
}

func TestCardsAreNamedAndFaceDownUnlessSeen(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	spec := headsUp("holdem")
	spec.Dice = map[string]int{"h1/s1/c1": 52, "h1/s1/c2": 34, "h1/b1": 1, "h1/b2": 43, "h1/b3": 24}
	b.sitAt(spec)
	b.move(b.clickSafeMove)
	b.wantAll("[data-seat='1'] .playing-card", "ariaLabel", "secret ace of spades", "secret ten of diamonds")
	b.wantAll("[data-seat='2'] .playing-card", "ariaLabel", "hidden card", "hidden card")
	b.wantAll(".board .playing-card:not(.unseen)", "ariaLabel", "two of clubs", "queen of hearts", "seven of spades")
	b.lookEverywhere("holdem-flop")
}

func TestDiceAreDrawnWithoutChipsAndRangedBidsShareOneForm(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	m := match{b, b.sitAt(engine.Spec{Game: "liars-dice", Seats: seatsNamed("Ada", "Bo"), Options: map[string]int{"dice": 5}})}
	b.until(canMove)
	b.wantAll("[data-seat='2'] .die", "ariaLabel", slices.Repeat([]string{"hidden die"}, 5)...)
	b.wantAll(".stack, .pot", "outerHTML")
	m.act(engine.Move{})
	m.act(engine.Move{Action: engine.Action{Name: "bid", Args: engine.Args{"count": 3, "face": 4}}})

	// The least count follows the face, until the player sets one.
	b.see("#choices form button", "Bid count 4, face 2")
	b.click(".options :nth-child(5) input")
	b.see("#choices form button", "Bid count 3, face 5")
	b.typeInto(".ranged [type=number]", kb.ArrowUp+kb.ArrowUp)
	b.click(".options :nth-child(6) input")
	b.lookEverywhere("liars-dice-bid")
	b.click("#choices [value=bid]")
	b.see("#prompt", "Waiting")
	if bid := b.stepsBy(m.ID, 1, engine.KindMove)[1].Action; fmt.Sprint(bid.Args) != "map[count:5 face:6]" {
		t.Errorf("played %+v, want five 6s", bid)
	}

	b.visit(m.path())
	b.wantAll("#chapter-on", "ariaLabelledByElements[0].textContent", "Next round")
	if words := b.text("#position"); strings.Contains(words, "hand") {
		t.Errorf("the replay speaks of hands: %s", words)
	}
}
