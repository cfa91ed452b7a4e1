package viewer

import (
	"context"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/functions/web"
)

const (
	gamesPerPage = 50

	// scanPatience is how long the list waits for the scan, so that a small folder's has the true count and every problem.
	scanPatience = 300 * time.Millisecond
)

func (v *Viewer) serveList(w http.ResponseWriter, r *http.Request) error {
	number, _ := strconv.ParseUint(r.URL.Query().Get("page"), 10, 20)
	page := max(int(number), 1)
	briefly, cancel := context.WithTimeout(r.Context(), scanPatience)
	defer cancel()
	v.index.waitUntil(briefly, func(findings) bool { return false })
	all := v.index.waitUntil(r.Context(), func(f findings) bool { return len(f.games) > page*gamesPerPage })

	page = max(min(page, (len(all.games)+gamesPerPage-1)/gamesPerPage), 1)
	list := web.SavedList{
		Problems: all.problems, MoreProblems: all.moreProblems, IsReading: !all.isComplete,
		From: (page-1)*gamesPerPage + 1, To: min(page*gamesPerPage, len(all.games)), Total: len(all.games),
	}
	for _, from := range v.sources {
		list.Sources = append(list.Sources, from.path)
	}
	for i, report := range all.reports {
		if reportURL(i) != v.onlyReport { // That one is in the header.
			list.Reports = append(list.Reports, web.SavedLink{Text: report.folder, URL: reportURL(i)})
		}
	}
	for _, game := range all.games[list.From-1 : list.To] {
		list.Games = append(list.Games, web.SavedGame{Summary: game.Summary, Source: v.shortLocation(game)})
	}
	if page > 1 {
		list.Previous = "?page=" + strconv.Itoa(page-1)
	}
	if list.To < list.Total {
		list.Next = "?page=" + strconv.Itoa(page+1)
	}
	v.pages.List(w, r, list)
	return nil
}

// shortLocation leaves out the path that every row would share.
func (v *Viewer) shortLocation(game *foundGame) string {
	if len(v.sources) > 1 {
		return game.location()
	}
	shared := v.sources[0].path
	if !v.sources[0].isFolder {
		shared = filepath.Dir(shared)
	}
	return strings.TrimPrefix(game.location(), shared+string(filepath.Separator))
}
