package browser

import (
	"encoding/json"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/viewer"
)

// viewing is a tab on what `parlor view` serves.
func viewing(t *testing.T, path string) *browser {
	t.Helper()
	server := httptest.NewServer(must(viewer.Open(t.Context(), viewer.Config{
		Paths: []string{path}, Games: games.All(), Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Warn: func(string) {},
	})))
	t.Cleanup(server.Close)
	return newTab(t, server.URL)
}

// wantPresentable checks the page on a desk and on a phone, and leaves it on the desk.
func (b *browser) wantPresentable(name string) {
	b.t.Helper()
	b.wantAccessibleAtBothWidths()
	b.lookEverywhere(name)
}

// exportOf saves the tables as `parlor export` would, followed by a line that was cut short.
func exportOf(t *testing.T, tables ...match) string {
	t.Helper()
	var text []byte
	for _, table := range tables {
		record := must(table.b.api.Table(table.ID, "").Record(t.Context()))
		text = append(append(text, must(json.Marshal(record))...), '\n')
	}
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, append(text, text[:100]...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSavedGamesAreListedAndReplayedWithNoServer(t *testing.T) {
	t.Parallel()
	host := newBrowser(t)
	spec := engine.Spec{Game: "lucky-hand", Options: map[string]int{"hands": 2}, Seats: seatsNamed("claude-sonnet-4-5", "claude-sonnet-4-6", "<b>Ada</b>")}
	finished, unfinished := host.startMatch(spec), host.startMatch(spec)
	spec.RevealSeed = new(false)
	withheld := host.startMatch(spec)
	waiting := host.startMatch(engine.Spec{Game: "liars-dice", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}})
	finished.finish()
	withheld.finish()

	b := viewing(t, exportOf(t, finished, withheld, unfinished, waiting))
	b.visit("/")
	b.see("#problems", "record 5: it is cut short")
	b.see(".saved-games", "<b>Ada</b>")
	b.wantPresentable("saved-list")

	b.click(".saved-game a")
	b.see("#players", "<b>Ada</b>")
	b.wantPresentable("saved-game")
	b.visit(finished.path() + "?step=6#position")
	b.seeStep(6)
	b.click("#on")
	b.seeStep(7)

	b.click("#saved nav a")
	b.see("#rules", "Withheld")
	b.wantPresentable("saved-withheld")

	for name, table := range map[string]match{"saved-unfinished": unfinished, "saved-waiting": waiting} {
		b.visit(table.path())
		b.see("#saved", "saved before it ended")
		if offers := eval[[]string](b, `[...document.querySelectorAll('input[type=text], .badge.live, #to-live')].filter(e => e.checkVisibility()).map(e => e.outerHTML)`); len(offers) > 0 {
			t.Errorf("%s has %q", name, offers)
		}
		b.wantPresentable(name)
	}
	if i := slices.IndexFunc(b.requests(), func(url string) bool { return strings.Contains(url, "/api/") }); i >= 0 {
		t.Errorf("a page follows a saved game, at %s", b.requests()[i])
	}

	b.excuse("404")
	b.visit("/leaderboard")
	b.wantPresentable("saved-error")
	b.click("main a")
	b.see("h1", "Saved games")
}
