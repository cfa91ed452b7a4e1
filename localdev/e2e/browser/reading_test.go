package browser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

func TestEachRulesPageHasHeadingsItsTablesAndWhatEachBotDoes(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	for _, id := range catalog.IDs() {
		info := catalog.Newest(id).Info()
		b.visit("/games/" + id)
		var headings []string
		for _, section := range info.Sections {
			headings = append(headings, section.Heading)
		}
		b.wantAll(".rules-body h3", "textContent", headings...)
		about := eval[[]string](b, `[...document.querySelectorAll("#bots dd")].map(about => about.innerText)`)
		for i, name := range info.BotNames() {
			if about[i] == "" || strings.Contains(about[i], "own bot") {
				t.Errorf("%s says of %s only %q", id, name, about[i])
			}
		}
		b.wantAccessible()
		b.lookEverywhere("rules-" + id)

		b.visit("/sessions/" + b.openTable(id, "").ID)
		b.wantAll("#rules h3", "textContent", headings...)
		b.wantNoSidewaysScroll()
	}
	b.visit("/games/lucky-hand")
	b.wantAll(".rules-body tbody th", "textContent", "Triple", "Straight", "Pair", "High dice")
}

func TestTheReferenceNamesTheErrorsAndDescribesEachState(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.visit("/docs")
	b.see("#error-stale_turn dt", "409 stale_turn")
	b.see("#error-illegal_action dt", "422 illegal_action")
	for _, id := range catalog.IDs() {
		b.click(fmt.Sprintf(`#schema-State a[href="#state-%s"]`, id))
		b.see(":target", catalog.Newest(id).Info().Title)
		for field := range *must(engine.StateAs[map[string]any](must(b.api.Table(b.openTable(id, "Ada").ID, "").View(t.Context())))) {
			b.see(":target", "\n"+field+"\n")
		}
	}
	b.see("#state-holdem", "players[].cards\nlist of string or null\nNull where hidden from you.")
	b.see("#state-werewolf", "last_vote.votes[].player")
	b.wantAccessible()
}

func TestAnAddressWithATrailingSlashGivesItsPage(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("404")
	record := "/sessions/" + b.openTable("lucky-hand", "").ID
	for _, page := range [][3]string{
		{record, "?step=3", "Lucky Hand"}, {"/leaderboard", "?game=holdem", "Leaderboard"}, {"/docs", "#errors", "API reference"},
		{"/tournaments", "", "Tournaments"}, {"/games/werewolf", "", "Werewolf"},
	} {
		b.visit(page[0] + "/" + page[1])
		b.see("main", page[2])
		b.until(fmt.Sprintf(`location.href.startsWith(%q) && getComputedStyle(document.body).display === "flex"`, b.url+page[0]+page[1]))
	}
	b.visit("/sessions/nowhere/record.txt")
	b.until(`document.contentType === "text/plain"`)
	b.see("body", "Not found")
}

func TestNamesInAnyScriptAreLettersInTheTitleAndTheTextRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("favicon")
	record := "/sessions/" + must(b.api.Create(t.Context(), waitingSpec(seatsNamed("José Jr.", "राहुल")...))).ID
	const names = `[guest] "José Jr." and [guest] राहुल`
	b.visit(record)
	b.until(fmt.Sprintf("document.title.includes(%q)", names))
	b.visit(record + "/record.txt")
	b.see("body", names)
}

func TestTheTextRecordOfALongGameHasDatesAndPrices(t *testing.T) {
	t.Parallel()
	b, l := newClub(t)
	b.excuse("favicon")
	table := l.open(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo")})
	must(l.Act(t.Context(), table.ID, table.Tokens[1].Token, engine.Move{Action: engine.Action{Name: "bet"}}, arena.Wait{}))
	l.now = l.now.Add(24 * time.Hour)
	l.finishAsGuests(table)
	b.visit("/sessions/" + table.ID + "/record.txt")
	b.see("body", "Bo: bets (pays 2)\n")
	b.see("body", "== "+l.now.UTC().Format("2 January 2006")+" ==")
}
