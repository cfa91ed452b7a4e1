package web

import (
	"html/template"
	"io/fs"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyATemplatesOwnAddressesAreMadeRelative(t *testing.T) {
	const said = ` href="/docs"`
	var page strings.Builder
	source := `<a href="/">{{.}}</a><form` + "\n" + `action="/#games"><input value="/x" title="{{.}}"><a href="//host/"><a href="?step=1">`
	if err := template.Must(template.New("").Parse(source)).Execute(&page, said); err != nil {
		t.Fatal(err)
	}
	for path, root := range map[string]string{"/": "./", "/docs": "./", "/agents/a%2Fb": "../", "/sessions/id/play?a=/": "../../"} {
		want := strings.NewReplacer(`href="/"`, `href="`+root+`"`, `action="/`, `action="`+root).Replace(page.String())
		if got := string(relocate([]byte(page.String()), httptest.NewRequest("GET", path, nil))); got != want {
			t.Errorf("at %s got\n%s\nwant\n%s", path, got, want)
		}
	}
}

func TestNoScriptOrStylesheetGoesStraightToTheRoot(t *testing.T) {
	fromRoot := regexp.MustCompile("(?:(?:assign|replace|open|fetch)\\(|(?:href|src|action|location) ?[:=] ?)[\"'`]/|url\\([\"']?/")
	names, err := fs.Glob(assetFiles(), "*")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		if source, _ := fs.ReadFile(assetFiles(), name); fromRoot.Match(source) {
			t.Errorf("%s has %s, which would leave a proxy's prefix: use addressOf", name, fromRoot.Find(source))
		}
	}
}
