package viewer

import (
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func contentsOf(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, filepath.WalkDir(folder, func(path string, item fs.DirEntry, err error) error {
		if err == nil && !item.IsDir() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

// wantReplays opens every game of the report.
func (r *reader) wantReplays(games int, names ...string) {
	r.t.Helper()
	links := gameLink.FindAllStringSubmatch(r.want("/", http.StatusOK, names...), -1)
	if len(links) != games {
		r.t.Fatalf("the report links to %d games, want %d", len(links), games)
	}
	for _, game := range links {
		page := r.want(game[1], http.StatusOK, names...)
		if !strings.Contains(page, drawnTable) || strings.Contains(page, "Player 2") || !strings.Contains(page, `href="/reports/1"`) {
			r.t.Errorf("%s lacks its table, its names or its way back", game[1])
		}
	}
	r.wantNoDeadEnds()
}

func TestAMatchsGamesOpenUnderItsPlayersNamesAndNothingIsWritten(t *testing.T) {
	folder := folderOf(t, 3, false)
	check(t, os.RemoveAll(filepath.Join(folder, "private")))
	before := contentsOf(t, folder)
	for _, path := range []string{folder, filepath.Join(folder, "report.html")} {
		view(t, path).wantReplays(6, "claude-sonnet-4-5", "claude-sonnet-4-6")
	}
	if !maps.Equal(before, contentsOf(t, folder)) {
		t.Error("the folder has changed")
	}
}

func TestAFolderOfTheFirstFormatGetsAReportAndNames(t *testing.T) {
	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS("../../match/testdata/v1")))
	view(t, folder).wantReplays(4, "llm:tiny", "bot:odds")
	view(t, filepath.Join(folder, "games", "000002.jsonl")).want("/", http.StatusOK, "2 games", "llm:tiny")
}

func TestAnExamsMistakesOpenAtTheirStep(t *testing.T) {
	r := view(t, folderOf(t, 4, true))
	links := regexp.MustCompile(`href="([^"]*step=(\d+)[^"#]*)#position">Replay this decision`).FindAllStringSubmatch(r.want("/", http.StatusOK, "An exam"), -1)
	if len(links) == 0 {
		t.Fatal("no decision has a link")
	}
	for _, link := range links {
		r.want(html.UnescapeString(link[1]), http.StatusOK, "Position at step "+link[2], "claude-sonnet-4-")
	}
	r.wantNoDeadEnds()
}

func TestAFolderOfMatchesListsEachReport(t *testing.T) {
	parent := t.TempDir()
	for _, name := range []string{"monday", "tuesday"} {
		check(t, os.CopyFS(filepath.Join(parent, name), os.DirFS(folderOf(t, 1, false))))
	}
	r := view(t, parent)
	r.want("/", http.StatusOK, "4 games", "monday", "tuesday")
	for _, report := range []string{"/reports/1", "/reports/2"} {
		game := gameLink.FindStringSubmatch(r.want(report, http.StatusOK))[1]
		if !strings.Contains(r.want(game, http.StatusOK), `href="`+report+`"`) {
			t.Errorf("%s does not lead back to %s", game, report)
		}
	}
	r.want("/reports/3", http.StatusNotFound)
}

func TestADamagedMatchShowsWhatIsLeft(t *testing.T) {
	folder := folderOf(t, 3, false)
	write(t, folder, "deals/000003.json", "{")
	check(t, os.Remove(filepath.Join(folder, "games", "000002.jsonl")))
	r := view(t, folder)
	statuses := map[int]int{}
	for _, game := range gameLink.FindAllStringSubmatch(r.want("/", http.StatusOK, "counts only the first 2 deals", "000003.json"), -1) {
		reply := r.ask(http.MethodGet, game[1])
		if statuses[reply.Code]++; reply.Code != http.StatusOK && !strings.Contains(reply.Body.String(), "000002.jsonl: no such file") {
			t.Errorf("a lost game gave %s", reply.Body)
		}
	}
	if fmt.Sprint(statuses) != "map[200:2 404:2]" {
		t.Errorf("the statuses are %v", statuses)
	}

	write(t, folder, "match.json", "{")
	r = view(t, folder)
	r.want("/", http.StatusOK, "4 games", "There is no report", "match.json")
	r.want("/reports/1", http.StatusUnprocessableEntity, "match.json")
}
