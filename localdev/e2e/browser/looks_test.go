package browser

import (
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// cutNames lists the names that the page does not show whole.
const cutNames = `[...document.querySelectorAll("main .name")].filter(name => {
	for (let box = name; box.tagName !== "MAIN"; box = box.parentElement) {
		if (["hidden", "clip"].includes(getComputedStyle(box).overflowX) && box.scrollWidth > box.clientWidth) return true
	}
}).map(name => name.textContent)`

func TestTheListsAreAccessibleAndShowLongNamesWhole(t *testing.T) {
	t.Parallel()
	models := []string{"claude-sonnet-4-5", "claude-sonnet-4-6", "gemini-2_5-flash-lite-preview-06-17", "Nova"}
	b, l := newClub(t, models...)
	b.excuse("404")
	b.excuse("422")
	event := l.holdTournament("The new year's open", "odds", models, "odds", "caller")
	for range 4 {
		l.playAs("odds", "lucky-hand", models[0], models[1])
		l.playAs("caller", "lucky-hand", models[2], models[0])
	}
	l.playAs("odds", "d12-poker", models[0], models[1])
	cancelled := l.open(engine.Spec{Game: "holdem", Seats: []engine.SeatSpec{openSeat, openSeat}, JoinSeconds: new(60)})
	must(l.Join(t.Context(), cancelled.ID, l.keys[models[0]], arena.Guest{}))
	l.now = l.now.Add(2 * time.Minute)
	must(l.Sweep(t.Context(), 0))
	l.open(engine.Spec{Game: "d12-poker", Seats: seatsNamed("José Jr.", "Ada")})
	must(b.api.Create(t.Context(), waitingSpec(engine.SeatSpec{Name: "Bo"}, openSeat)))

	for name, path := range map[string]string{
		"home": "/", "agent": "/agents/" + models[0], "unrated": "/agents/Nova", "leaderboard": "/leaderboard", "no-ratings": "/leaderboard?game=werewolf",
		"tournaments": "/tournaments", "tournament": "/tournaments/" + event, "missing": "/nowhere", "refused": "/?game=chess",
	} {
		b.visit(path)
		b.wantAccessibleAtBothWidths()
		for _, resize := range []func(){b.phone, b.desktop} {
			resize()
			if cut := eval[[]string](b, cutNames); len(cut) > 0 {
				t.Errorf("%s cuts %q", path, cut)
			}
		}
		b.lookEverywhere("lists-" + name)
	}
}

// playAs plays a rated game in which each agent moves as a house bot would.
func (l *league) playAs(bot, game string, names ...string) {
	l.finish(l.queue(game, names...), bot, l.keys)
	must(l.Sweep(l.t.Context(), 0))
}
