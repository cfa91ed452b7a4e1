package viewer

import (
	"context"
	"net/http"
	"path/filepath"

	"github.com/parlor/parlor/functions/web"
)

func (v *Viewer) serveStart(w http.ResponseWriter, r *http.Request) error {
	http.Redirect(w, r, v.start(r.Context()), http.StatusFound)
	return nil
}

// start returns the address of the one report or the one game, if that is all there is, and
// otherwise of the list. It checks that the one can be shown, since every error page links here.
func (v *Viewer) start(ctx context.Context) string {
	if v.onlyReport != "" {
		if _, err := v.index.soFar().reports[0].read(); err == nil {
			return v.onlyReport
		}
	}
	isSeveral := func(f findings) bool { return len(f.games) > 1 || len(f.reports)+len(f.problems) > 0 }
	if all := v.index.waitUntil(ctx, isSeveral); !isSeveral(all) {
		if game, err := v.open(ctx, all.games[0].ID); err == nil {
			return "/sessions/" + game.ID
		}
	}
	return "/sessions"
}

// nav leads to the report that a file belongs to, or else to the only one, and to the list.
func (v *Viewer) nav(file string) (links []web.SavedLink) {
	report := v.onlyReport
	for i, found := range v.index.soFar().reports {
		if file != "" && filepath.Dir(filepath.Dir(file)) == found.folder {
			report = reportURL(i)
		}
	}
	if report != "" {
		links = append(links, web.SavedLink{Text: "Report", URL: report})
	}
	return append(links, web.SavedLink{Text: "Games", URL: "/sessions"})
}
