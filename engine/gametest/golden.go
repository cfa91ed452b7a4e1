package gametest

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

var update = flag.Bool("update", false, "rewrite the golden playthroughs")

const goldenKey = `After each move come its steps, with nothing hidden, and then the views: "=" marks the
state and "|" the text. A spectator's view has the lines that are new since the last move,
and each seat's has the lines that the spectator's lacks.
`

// checkGolden compares one playthrough with the game's golden file, or writes the file
// under -update.
func checkGolden(game engine.Game, checks Checks) error {
	info := game.Info()
	p := newPlaythrough(game, checks, min(max(3, info.MinSeats), info.MaxSeats), checks.Options[0], 1)
	if err := p.play(); err != nil {
		return err
	}
	path, got := filepath.Join("testdata", info.ID+".golden"), p.goldenText()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return os.WriteFile(path, []byte(got), 0o644)
	}
	want, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("%w; run this package's tests with -update to write it", err)
	}
	return firstDifference(path+" is not how the game plays now; if you meant that, run with -update and read the diff", string(want), got)
}

func (p *playthrough) goldenText() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, rules version %d\n%v\n\n%s", p.spec.Game, p.game.Info().RulesVersion, p, goldenKey)
	var before []string
	for moves, at := range p.positions {
		fmt.Fprintf(&out, "\n## After %d moves\n", moves)
		for _, step := range p.unhiddenSteps(at.steps) {
			fmt.Fprintln(&out, strings.ReplaceAll(toJSON(step), `"at":`+toJSON(step.At)+",", ""))
		}
		public := viewLines(at.View(engine.Spectator))
		writeNewLines(&out, engine.Spectator, public, before)
		for _, seat := range p.viewers(engine.Spectator) {
			writeNewLines(&out, seat, viewLines(at.View(seat)), public)
		}
		before = public
	}
	return out.String()
}

func writeNewLines(out *strings.Builder, viewer int, lines, known []string) {
	fmt.Fprintf(out, "%s:\n", viewerName(viewer))
	for _, line := range lines {
		if !slices.Contains(known, line) {
			fmt.Fprintln(out, "  "+strings.TrimSpace(line))
		}
	}
}

// viewLines gives a line to each field of the state, or to each object in a list.
func viewLines(view *engine.View) (lines []string) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(toJSON(view.State)), &fields); err != nil {
		panic("a game's view must encode as a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var items []json.RawMessage
		if json.Unmarshal(fields[name], &items) != nil || len(items) == 0 || items[0][0] != '{' {
			lines = append(lines, fmt.Sprintf("= %s: %s", name, fields[name]))
			continue
		}
		for i, item := range items {
			lines = append(lines, fmt.Sprintf("= %s[%d]: %s", name, i, item))
		}
	}
	if view.DefaultAction != nil {
		lines = append(lines, "default: "+toJSON(view.DefaultAction))
	}
	for line := range strings.SplitSeq(view.Text, "\n") {
		lines = append(lines, "| "+line)
	}
	return lines
}
