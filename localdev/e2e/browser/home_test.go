package browser

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/api"
)

const hostileName = `<img src=x onerror=alert(1)>&amp;`

var catalog = engine.Catalog(games.All())

// openTable starts a game. With a name it waits for that player, and without one its bots finish it.
func (b *browser) openTable(game, name string) *engine.Seating {
	info, options := catalog.Newest(game).Info(), map[string]int{}
	seats := append([]engine.SeatSpec{{Name: name}}, slices.Repeat([]engine.SeatSpec{{Bot: "caller"}}, info.TableSize()-1)...)
	if _, ok := info.Options["hands"]; ok {
		options["hands"] = 1
	}
	if name == "" {
		seats[0].Bot = "random"
	}
	return must(b.api.Create(b.t.Context(), engine.Spec{Game: game, Seats: seats, Options: options, TurnSeconds: new(600)}))
}

func (b *browser) choose(selector, value string) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, selector, value))
}

// follow clicks something that loads another page.
func (b *browser) follow(selector string) {
	b.t.Helper()
	eval[bool](b, "window.left = true")
	b.click(selector)
	b.until(`!window.left && document.readyState === "complete"`)
}

func (b *browser) listed() []string {
	return eval[[]string](b, `[...document.querySelectorAll(".game-list li")].map(row => row.dataset.id)`)
}

func (b *browser) wantListed(want ...string) {
	b.t.Helper()
	if got := b.listed(); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		b.t.Errorf("the page lists %q, want %q", got, want)
	}
}

// lookEverywhere holds the page to both widths, and pictures it in both schemes.
func (b *browser) lookEverywhere(name string) {
	b.t.Helper()
	for _, look := range []struct {
		name   string
		resize func()
	}{{"phone", b.phone}, {"desktop", b.desktop}} {
		look.resize()
		b.wantNoSidewaysScroll()
		for _, scheme := range []string{"dark", "light"} {
			b.scheme(scheme)
			b.screenshot(name + "-" + look.name + "-" + scheme)
		}
	}
}

func TestGamesAreFilteredAndPagedWithoutJavaScript(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.withoutJavaScript()
	var finished []string
	for range 17 {
		finished = append(finished, b.openTable("lucky-hand", "").ID)
	}
	other, live := b.openTable("d12-poker", "").ID, b.openTable("d12-poker", "Ada").ID
	must(b.api.Create(t.Context(), engine.Spec{Game: "d12-poker", Seats: []engine.SeatSpec{{Name: "Bo"}, {Name: "Cy"}}, Listed: new(false)}))

	b.visit("/")
	if first := b.listed()[0]; first != live {
		t.Errorf("the first game is %s, want the live one, %s", first, live)
	}
	b.choose("[name=game]", "d12-poker")
	b.follow(".filters button")
	b.wantListed(live, other)
	b.choose("[name=status]", "active")
	b.follow(".filters button")
	b.wantListed(live)

	b.visit("/?game=lucky-hand")
	newest := b.listed()
	b.follow("[rel=next]")
	b.wantListed(slices.DeleteFunc(finished, func(id string) bool { return slices.Contains(newest, id) })...)
	b.follow("[rel=first]")
	b.wantListed(newest...)
}

func TestMarkupInAListedNameIsText(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.openTable("lucky-hand", hostileName)
	b.visit("/")
	b.see(".game-list", hostileName)
}

func TestTheHomePagesCommandsPlayAMove(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, inviteOnly("sesame"))
	b.visit("/")
	commands := eval[[]string](b, `[...document.querySelectorAll("#agents pre")].map(block => block.innerText)`)
	env := []string{"KEY=sesame"}
	shell := func(command string) (reply engine.Seating) {
		if !strings.Contains(command, b.url+"/api/") {
			t.Fatalf("%s is not for this server", command)
		}
		sh := exec.CommandContext(t.Context(), "sh", "-c", command)
		sh.Env = env
		if out := must(sh.Output()); json.Unmarshal(out, &reply) != nil || reply.ID == "" {
			t.Fatalf("%s gave %s", command, out)
		}
		return reply
	}
	created := shell(commands[0])
	env = append(env, "ID="+created.ID, "TOKEN="+created.Tokens[0].Token)
	before := shell(commands[1])
	env = append(env, "CHOICE="+string(must(json.Marshal(before.LegalActions[0]))))
	if after := shell(commands[2]); after.Moves <= before.Moves {
		t.Errorf("there are still %d moves", after.Moves)
	}
}

func TestARulesPageHasTheWholeRulesWithOptionsAndBots(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	for _, id := range catalog.IDs() {
		info := catalog.Newest(id).Info()
		b.visit("/")
		b.follow(`#rules a[href$="/games/` + id + `"]`)
		want := slices.Concat(strings.Split(info.Rules, "\n\n"), info.BotNames(), []string{info.Scoring})
		for _, option := range info.Options {
			want = append(want, option.Description)
		}
		for _, text := range want {
			b.see("main", text)
		}
		b.follow("main .primary")
		b.until(fmt.Sprintf(`document.querySelector("#seat-game").value === %q`, id))
	}
}

func TestTheReferenceHasEveryRouteAndNoDeadLink(t *testing.T) {
	t.Parallel()
	var document struct{ Paths map[string]map[string]any }
	if err := json.Unmarshal(api.OpenAPI(), &document); err != nil {
		t.Fatal(err)
	}
	b := newBrowser(t)
	b.visit("/docs")
	routes := eval[[]string](b, `[...document.querySelectorAll(".route")].map(route => route.children[0].innerText + " " + route.children[1].innerText)`)
	for path, methods := range document.Paths {
		for method := range methods {
			if route := strings.ToUpper(method) + " " + path; !slices.Contains(routes, route) {
				t.Errorf("%s is not among %q", route, routes)
			}
		}
	}
	for _, text := range []string{"list of LegalAction", "LegalAction or null", "time or null", "map of integer"} {
		b.see("#schema-View", text)
	}
	b.see("#schema-Spec", "max 604800")
	if dead := eval[[]string](b, `[...document.querySelectorAll("a[href^='#']")].map(a => a.hash).filter(hash => !document.querySelector(hash))`); len(dead) > 0 {
		t.Errorf("nothing is at %q", dead)
	}
}

func TestNoPageIsWiderThanAPhone(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("404")
	for _, game := range catalog.IDs() {
		b.openTable(game, "")
		b.openTable(game, "")
	}
	b.openTable("lucky-hand", strings.Repeat("W", 40))
	for name, path := range map[string]string{"home": "/", "rules": "/games/werewolf", "reference": "/docs", "missing": "/nowhere"} {
		b.visit(path)
		b.lookEverywhere(name)
	}
}
