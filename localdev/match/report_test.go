package match

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
)

var listedDeal = regexp.MustCompile(`<summary><b>(?:Deal|Hand) (\d+)</b>`)

func dealsListed(page string) (numbers []int) {
	for _, found := range listedDeal.FindAllStringSubmatch(page, -1) {
		number, _ := strconv.Atoi(found[1])
		numbers = append(numbers, number)
	}
	return numbers
}

func servedReport(t *testing.T, saved *Saved, page int) string {
	t.Helper()
	var text strings.Builder
	if err := saved.WriteReport(&text, page); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheDealThatPartedThePlayersMostComesFirst(t *testing.T) {
	config := between(12, "bot:odds", "bot:random")
	config.Out = t.TempDir()
	result := play(t, config)
	page := read(t, config.Out, "report.html")
	listed, gaps := dealsListed(page), []int{}
	for _, number := range listed {
		var totals [2]int
		for _, game := range result.deals[number-1] {
			for _, seat := range game.Seats {
				totals[seat.Player] += seat.Score
			}
		}
		gaps = append(gaps, -max(totals[0]-totals[1], totals[1]-totals[0]))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(listed)))) != 12 || !slices.IsSorted(gaps) || gaps[0] == gaps[11] {
		t.Errorf("the deals are %v, with the gaps %v", listed, gaps)
	}
	for _, want := range []string{"parlor view .", fmt.Sprintf("parlor view games/%06d.jsonl", listed[0])} {
		if !strings.Contains(page, want) {
			t.Errorf("the file does not say %q", want)
		}
	}
	if strings.Contains(page, "<a ") {
		t.Error("the file has a link, which could lead nowhere")
	}
}

func TestPagesOfAReportListEveryDealOnce(t *testing.T) {
	config := short(1, "bot:odds", "bot:random")
	one := play(t, config)
	config.TableSize, config.Players = 2, []Player{{Name: "a", Seat: "bot:odds"}, {Name: "b", Seat: "bot:random"}}
	const deals = 2*mostDealsListed + 1
	saved := &Saved{result: summarize(&config, slices.Repeat(one.deals, deals))}
	var listed []int
	for page := 1; page <= 3; page++ {
		text := servedReport(t, saved, page)
		if listed = append(listed, dealsListed(text)...); strings.Contains(text, fmt.Sprintf(`"?page=%d#deals"`, page+1)) != (page < 3) {
			t.Errorf("page %d is wrong about the next", page)
		}
	}
	if len(listed) != deals || len(slices.Compact(slices.Sorted(slices.Values(listed)))) != deals {
		t.Errorf("listed %v", listed)
	}
	if got := dealsListed(servedReport(t, saved, 99)); len(got) != 1 {
		t.Errorf("a page past the last lists %v", got)
	}
}

func TestAFolderThatIsReadAgainGivesTheSameResult(t *testing.T) {
	exam := between(4, "bot:odds", "bot:random")
	exam.Exam = true
	teams := between(2, "bot:sleuth", "bot:random")
	teams.Game = "werewolf"
	for _, config := range []Config{newEndpoint(t).against(2), exam, teams} {
		config.Out = t.TempDir()
		want := asJSON(play(t, config))
		if err := os.RemoveAll(filepath.Join(config.Out, "private")); err != nil {
			t.Fatal(err)
		}
		saved, err := ReadSaved(games.All(), config.Out)
		if err != nil {
			t.Fatal(err)
		}
		if got := asJSON(saved.result); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestALargeFieldsVerdictNamesItsLeaderAndLeavesTheRestToATable(t *testing.T) {
	config := between(20)
	config.TableSize, config.Out = 2, t.TempDir()
	for i, bot := range []string{"odds", "random", "random", "random", "caller"} {
		config.Players = append(config.Players, Player{Name: fmt.Sprint("claude-sonnet-4-", i), Seat: "bot:" + bot})
	}
	result := play(t, config)
	if !strings.HasPrefix(result.Verdict, "claude-sonnet-4-0 is ahead of all 4 others. The gap is more than luck in ") || len(result.Verdict) > 200 {
		t.Errorf("the verdict is %q", result.Verdict)
	}
	for _, text := range []string{textOf(t, result), html.UnescapeString(read(t, config.Out, "report.html"))} {
		if !strings.Contains(text, "places 2 to 5") || !strings.Contains(text, result.Verdict) {
			t.Errorf("the leads are not in %.2000s", text)
		}
	}
}
