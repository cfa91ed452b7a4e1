package viewer

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/match"
)

// report is a match's or an exam's folder, which is read when it is first asked for.
type report struct {
	folder string
	read   func() (*match.Saved, error)
	shown  atomic.Pointer[match.Saved] // Nil until it has been read.
}

func (x *index) addReport(games engine.Catalog, folder string) {
	read := sync.OnceValues(func() (*match.Saved, error) {
		saved, err := match.ReadSaved(games, folder)
		if err != nil {
			x.addProblem("There is no report, since " + err.Error())
		}
		return saved, err
	})
	x.change(func(f *findings) { f.reports = append(f.reports, &report{folder: folder, read: read}) })
}

func reportURL(i int) string { return "/reports/" + strconv.Itoa(i+1) }

func (v *Viewer) serveReport(w http.ResponseWriter, r *http.Request) error {
	number, _ := strconv.Atoi(r.PathValue("number"))
	reports := v.index.waitUntil(r.Context(), func(f findings) bool { return len(f.reports) >= number }).reports
	if number < 1 || number > len(reports) {
		return errNoPage
	}
	saved, err := reports[number-1].read()
	if err != nil {
		return err
	}
	reports[number-1].shown.Store(saved)
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	var body bytes.Buffer
	if err := saved.WriteReport(&body, page); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // The page has the rest of its policy.
	_, _ = body.WriteTo(w)                                              // The reader has gone, and can ask again.
	return nil
}

// gameOfReport goes straight to a file that a report names, so that its links do not
// wait for the scan. Missing says why a game that a report does have cannot be found.
func (v *Viewer) gameOfReport(ctx context.Context, id string) (game *foundGame, missing error) {
	for _, report := range v.index.soFar().reports {
		saved := report.shown.Load()
		if saved == nil || saved.FileOf(id) == "" {
			continue
		}
		file := source{path: saved.FileOf(id)}
		missing = engine.Errorf(engine.NotFound, "%s should have this game, but does not.", file.path)
		problem := func(location string, err error) { missing = engine.Errorf(engine.NotFound, "%s: %v.", location, err) }
		skim(ctx, file, problem, func(games []*foundGame) { v.index.add(games, false) })
		if game = v.index.gameSoFar(id); game != nil {
			return game, nil
		}
	}
	return nil, missing
}
