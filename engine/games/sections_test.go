package games_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

func TestEachSectionOpensOneParagraphOfItsRulesInOrder(t *testing.T) {
	for _, game := range games.All() {
		info := game.Info()
		var opened []string
		for paragraph := range strings.SplitSeq(info.Rules, "\n\n") {
			if at := slices.IndexFunc(info.Sections, func(s engine.Section) bool { return strings.HasPrefix(paragraph, s.Opening) }); at >= 0 {
				opened = append(opened, info.Sections[at].Heading)
			}
		}
		var headings []string
		for _, section := range info.Sections {
			headings = append(headings, section.Heading)
			if slices.ContainsFunc(section.Table, func(row []string) bool { return len(row) != len(section.Table[0]) }) {
				t.Errorf("%s: the table of %q is ragged", info.ID, section.Heading)
			}
		}
		if len(headings) == 0 || !slices.Equal(opened, headings) {
			t.Errorf("%s: its paragraphs open %q, want %q", info.ID, opened, headings)
		}
	}
}
