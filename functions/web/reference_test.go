package web

import (
	"fmt"
	"log/slog"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

func TestTheReferenceNamesEveryCodeThatTheEngineDeclares(t *testing.T) {
	source, err := os.ReadFile("../../engine/errors.go")
	if err != nil {
		t.Fatal(err)
	}
	codes, page := regexp.MustCompile(`Code = "(\w+)"`).FindAllSubmatch(source, -1), askSite("GET", "/docs").Body.String()
	if len(codes) != len(apiErrors) {
		t.Errorf("the engine has %d codes, and the reference %d", len(codes), len(apiErrors))
	}
	for _, code := range codes {
		wantWords(t, page, fmt.Sprintf(`id="error-%s"`, code[1]))
	}
}

// bareGame has no schema, no sections and no words about its bots, as an outsider's may not.
type bareGame struct{ engine.Game }

func (g bareGame) Info() engine.Info {
	info := g.Game.Info()
	info.ID, info.Sections, info.AboutBots = "bare", nil, nil
	info.Rules = "Play <b>well</b>.\n\nSend {\"action\":\"<i>\"} or {\"unclosed"
	return info
}

func TestAGameThatDescribesLittleStillHasItsPages(t *testing.T) {
	site := New(arena.New(arena.Config{Store: memory.New(), Games: engine.Catalog{bareGame{games.All()[0]}}}), slog.New(slog.DiscardHandler))
	get := func(path string) string {
		reply := httptest.NewRecorder()
		site.Serve(reply, httptest.NewRequest("GET", path, nil))
		return strings.ReplaceAll(reply.Body.String(), "&#34;", `"`)
	}
	wantWords(t, get("/docs"), "This game gives no schema")
	wantWords(t, get("/games/bare"), "<p>Play &lt;b&gt;well&lt;/b&gt;.</p>", `<p>Send <code>{"action":"&lt;i&gt;"}</code> or {"unclosed</p>`, "own bot")
}
