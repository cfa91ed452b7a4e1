package match

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/localdev/internal/records"
)

func showHabits(t *testing.T, table habitTable) (text, html string) {
	t.Helper()
	var written strings.Builder
	table.writeText(&written)
	var section strings.Builder
	if err := reportPage.ExecuteTemplate(&section, "habits", table.withBetting()); err != nil {
		t.Fatal(err)
	}
	return written.String(), section.String()
}

func TestHabitsAreShownAsSharesOfChancesUnderNamesThatStayText(t *testing.T) {
	game := habitCounts{
		Habits:       &records.Habits{Bluffs: records.Rate{Takes: 1, Chances: 4}, FoldsToBet: records.Rate{Chances: 1}},
		SolverHabits: &records.Habits{Bluffs: records.Rate{Takes: 0.4, Chances: 4}, FoldsToBet: records.Rate{Takes: 1, Chances: 1}},
	}
	row := habitRow{Name: "<b>\tAda"}
	for _, more := range []habitCounts{game, {}, game} {
		row.addHabits(more)
	}
	text, html := showHabits(t, habitTable{row})
	const want = "\nplayer\tbluffs\tfolds to a bet\tcalls down\n" +
		"<b> Ada\t25% of 8\t0% of 2\tno chances\n" +
		"  the solver in its place\t10% of 8\t100% of 2\tno chances\n"
	if text != want {
		t.Errorf("got %q, want %q", text, want)
	}
	for _, want := range []string{"&lt;b&gt;\tAda</bdi><td>25% of 8", "in its place<td>10% of 8", "A blind is not a bet"} {
		if !strings.Contains(html, want) {
			t.Errorf("%q is not in %s", want, html)
		}
	}
	if game.Habits.Bluffs.Chances != 4 {
		t.Errorf("adding changed a game's own counts to %+v", game.Habits)
	}
}

func TestWithoutBettingNoHabitsAreShown(t *testing.T) {
	if text, html := showHabits(t, habitTable{{Name: "Ada"}}); text+html != "" {
		t.Errorf("got %q and %q", text, html)
	}
}
