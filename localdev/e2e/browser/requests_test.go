package browser

import (
	"net/http"
	"path"
	"slices"
	"sync"
	"testing"
)

// On Lambda each request takes one of an account's slots, of which a new one has ten.
func TestAFirstViewTakesOneStylesheetAndOneScriptAndASecondTakesNeither(t *testing.T) {
	t.Parallel()
	host := newBrowser(t)
	host.register("Nova")
	live, finished := host.duel(), "/sessions/"+host.openTable("lucky-hand", "").ID
	for name, page := range map[string]struct {
		path          string
		assets, calls []string
	}{
		"home":        {"/", []string{"home.css", "home.js"}, []string{live.ID}},
		"rules":       {"/games/lucky-hand", []string{"reading.css"}, nil},
		"reference":   {"/docs", []string{"reading.css"}, nil},
		"leaderboard": {"/leaderboard", []string{"ratings.css"}, nil},
		"agent":       {"/agents/Nova", []string{"agent.css"}, nil},
		"missing":     {"/nowhere", []string{"site.css"}, nil},
		"record":      {finished, []string{"record.css", "record.js"}, nil},
		"live record": {live.path(), []string{"record.css", "record.js"}, []string{"push", "socket"}},
		"seat":        {live.path() + "/play", []string{"play.css", "play.js"}, []string{live.ID, "news", "push", "socket"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t, host.url)
			b.excuse("/nowhere")
			b.beforeEachPage(`localStorage["parlor.1.token.` + live.ID + `"] = "` + live.Tokens[0].Token + `"`)
			var mu sync.Mutex
			var asked []string
			g := b.throughProxy(func(r *http.Request) bool {
				mu.Lock()
				defer mu.Unlock()
				asked = append(asked, path.Base(r.URL.Path))
				return true
			})
			for visit, assets := range [][]string{page.assets, nil} {
				b.visit(page.path)
				if name == "home" {
					b.see("#your-tables", "Return to your seat")
				} else if page.calls != nil {
					g.untilSent("watch", visit+1)
				}
				b.until(`document.querySelector(".site-brand img").naturalWidth > 0`)
				mu.Lock()
				got := slices.DeleteFunc(asked, func(name string) bool { return name == path.Base(page.path) })
				asked = nil
				mu.Unlock()
				if want := slices.Concat(assets, page.calls); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
					t.Errorf("visit %d asked for %q besides the page, want %q", visit+1, got, want)
				}
			}
		})
	}
}
