package browser

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
	matches "github.com/parlor/parlor/localdev/match"
)

var longModelNames = []string{
	"claude-sonnet-4-5", "claude-sonnet-4-6", "anthropic/claude-sonnet-4-5-20250929", "anthropic/claude-sonnet-4-5-20251114",
	"meta-llama/Llama-4-Maverick-17B-128E-FP8", "meta-llama/Llama-4-Maverick-17B-128E", "Qwen3_235B_A22B_Thinking_2507_FP8_vllm_a",
	"Qwen3_235B_A22B_Thinking_2507_FP8_vllm_b", "gemini-2.5-flash-preview-09-2025", "<b>gpt-oss-120b</b>",
}

// folderOf has house bots play under the first few of those names.
func folderOf(t *testing.T, config matches.Config, players int, bots ...string) string {
	t.Helper()
	config.Games, config.Seed, config.Parallel, config.Out = games.All(), "a seed", 4, t.TempDir()
	for i, name := range longModelNames[:players] {
		config.Players = append(config.Players, matches.Player{Name: name, Seat: "bot:" + bots[i%len(bots)]})
	}
	must(matches.Run(t.Context(), config))
	return config.Out
}

// unreadable lists text that is drawn small, and text or marks that are cut or off the screen.
const unreadable = `[...document.querySelectorAll('main :is(text, .name, .mean, small, td, th[scope], .interval *, .plot)')].filter(e => {
	if (!e.checkVisibility()) return false
	const box = e.getBoundingClientRect(), size = parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().d ?? 1)
	const isCut = e instanceof HTMLElement && e.scrollWidth > e.clientWidth + 1
	return size < 12 || isCut || box.left < 0 || box.right > document.documentElement.clientWidth
}).map(e => e.outerHTML.slice(0, 200))`

// wantReadableReport ends with every part of the report unfolded.
func (b *browser) wantReadableReport(name string, players ...string) {
	b.t.Helper()
	b.wantPresentable(name)
	b.phone()
	defer b.desktop()
	eval[bool](b, `document.querySelectorAll('details').forEach(part => part.open = true), true`)
	b.wantNoSidewaysScroll()
	b.wantAccessible()
	b.screenshot(name + "-unfolded")
	if faults := eval[[]string](b, unreadable); len(faults) > 0 {
		b.t.Errorf("%d parts cannot be read on a phone, such as %s", len(faults), faults[0])
	}
	names := eval[[]string](b, `[...document.querySelectorAll('#standings li:has(.interval .bar) .name')].map(e => e.innerText).sort()`)
	if want := slices.Sorted(slices.Values(players)); !slices.Equal(names, want) {
		b.t.Errorf("the intervals are labelled %q, want %q", names, want)
	}
	if verdict := b.text("#verdict"); verdict == "" || len(verdict) > 400 {
		b.t.Errorf("the verdict is %q", verdict)
	}
}

func TestAReportOfTenLongNamesIsReadableFromDiskAndSaysHowToReplay(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, matches.Config{Game: "lucky-hand", Deals: 14, TableSize: 3, Options: map[string]int{"hands": 4}}, 10, "odds", "caller", "random")
	b := newTab(t, "file://"+filepath.ToSlash(folder))
	b.visit("/report.html")
	b.see("#how-to-replay", "parlor view .")
	if links := eval[[]string](b, `[...document.links].filter(a => !a.hash || !document.querySelector(a.hash)).map(a => a.href)`); len(links) > 0 {
		t.Errorf("a file cannot lead to %q", links)
	}
	b.wantReadableReport("report-ten", longModelNames...)
}

func TestAReportsGamesOpenAsReplaysUnderThePlayersNames(t *testing.T) {
	t.Parallel()
	b := viewing(t, folderOf(t, matches.Config{Game: "lucky-hand", Deals: 12, Options: map[string]int{"hands": 3}}, 3, "odds", "caller", "random"))
	b.visit("/")
	b.wantReadableReport("report-three", longModelNames[:3]...)
	b.click(".deal li a")
	for _, name := range longModelNames[:3] {
		b.see("#players", name)
	}
	b.wantPresentable("report-replay")
	seating := b.text("h1")
	b.click("#saved nav a")
	b.see("#saved [aria-current]", "2")
	if b.text("h1") == seating {
		t.Errorf("the deal's second game also seats %s", seating)
	}
	b.click(".site-header nav a")
	b.see("#deals", "most telling")
}

func TestATeamGamesReportIsReadable(t *testing.T) {
	t.Parallel()
	b := viewing(t, folderOf(t, matches.Config{Game: "werewolf", Deals: 3}, 2, "sleuth", "random"))
	b.visit("/")
	b.see("#teams", longModelNames[0])
	b.wantReadableReport("report-teams", longModelNames[:2]...)
}

func TestAModelsFiguresAreReadableInAFolderOfTheFirstFormat(t *testing.T) {
	t.Parallel()
	b := viewing(t, "../../match/testdata/v1")
	b.visit("/")
	b.see("#tokens", "llm:tiny")
	b.wantReadableReport("report-model", "llm:tiny", "bot:odds")
}

func TestAnExamsReportIsReadableAndLeadsToEachMistake(t *testing.T) {
	t.Parallel()
	b := viewing(t, folderOf(t, matches.Config{Game: "lucky-hand", Deals: 12, Exam: true}, 3, "odds", "caller", "random"))
	b.visit("/")
	b.wantReadableReport("report-exam", longModelNames[:3]...)
	player := b.text("#worst .player:has(a) summary")
	b.click("#worst a")
	b.see("#position h2", "Position at step")
	if !strings.Contains(b.text("#players"), player) {
		t.Errorf("the replay lacks %s", player)
	}
}
