package browser

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/localdev/internal/server"
)

// takeSeat fills in the home page's form.
func (b *browser) takeSeat(name, game string) {
	b.t.Helper()
	b.visit("/")
	b.typeInto("#seat-name", name)
	b.choose("#seat-game", game)
	b.click("#seat-start")
}

func seatSelect(seat int) string { return fmt.Sprintf("#seat-others > :nth-child(%d) select", seat-1) }

func agentField(seat int) string { return fmt.Sprintf("#seat-agents > :nth-child(%d) input", seat-1) }

// fillSeatForm opens the home page and fills in its form. Each other seat is "friend", "bot:KIND" or "agent:NAME".
func (b *browser) fillSeatForm(name, game string, others ...string) {
	b.t.Helper()
	b.visit("/")
	b.retype("#seat-name", name)
	b.choose("#seat-game", game)
	b.choose("#seat-count", fmt.Sprint(len(others)+1))
	for i, other := range others {
		if agent, isAgent := strings.CutPrefix(other, "agent:"); isAgent {
			b.choose(seatSelect(i+2), "agent")
			b.typeInto(agentField(i+2), agent)
		} else {
			b.choose(seatSelect(i+2), other)
		}
	}
}

func (b *browser) retype(selector, text string) {
	b.t.Helper()
	b.choose(selector, "")
	b.typeInto(selector, text)
}

// wantProblem waits for a form's message, and checks where it left the focus.
func (b *browser) wantProblem(problem, words, field string) {
	b.t.Helper()
	b.see(problem, words)
	b.until(fmt.Sprintf(`document.activeElement.matches(%q) && document.activeElement.ariaInvalid === "true"`, field))
}

// loseReplies has the server act on each POST to a path that ends so, and the tab hear nothing, until the result is cleared.
func (b *browser) loseReplies(suffix string) *atomic.Bool {
	losing := new(atomic.Bool)
	losing.Store(true)
	b.excuse("502")
	b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, suffix) && losing.Load() {
			w.WriteHeader(http.StatusBadGateway)
			w = httptest.NewRecorder()
		}
		server.ServeHTTP(w, r)
	})
	return losing
}

// sitAt gives the browser the first token of a session with settings that the form lacks.
func (b *browser) sitAt(spec engine.Spec) *engine.Seating {
	b.t.Helper()
	seating := must(b.api.Create(b.t.Context(), spec))
	b.sit(seating, 1)
	return seating
}

func (b *browser) sit(seating *engine.Seating, seat int) {
	b.t.Helper()
	b.visit("/")
	eval[string](b, fmt.Sprintf(`localStorage[%q] = %q`, "parlor.1.token."+seating.ID, seating.Tokens[seat-1].Token))
	b.visit("/sessions/" + seating.ID + "/play")
}

func TestTheFormSeatsTheBotsThatWereChosen(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.visit("/")
	b.typeInto("#seat-name", strings.Repeat("W", 40))
	b.choose("#seat-game", "d12-poker")
	b.choose("#seat-count", "6")
	for seat := 2; seat <= 6; seat++ {
		b.choose(seatSelect(seat), "bot:caller")
	}
	b.choose("#seat-seconds", "600")
	b.click("#seat-start")
	b.until(canMove)
	view := must(b.api.Table(b.sessionID(), "").View(t.Context()))
	if len(view.Seats) != 6 || view.Seats[1].Bot != "caller" || view.Seats[5].Bot != "caller" || view.TurnSeconds != 600 || !view.Listed {
		t.Errorf("got %+v with %d seconds", view.Seats, view.TurnSeconds)
	}
	b.lookEverywhere("play-six")
}

func TestTheTokenSurvivesAReloadAndIsInNoURL(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.takeSeat("Ada", "lucky-hand")
	b.move(b.clickSafeMove)
	id := b.sessionID()
	b.visit("/sessions/" + id + "/play")
	b.see("#story", "Ada")
	b.visit("/")
	b.follow("#your-tables a")
	b.move(b.clickSafeMove)

	token := eval[string](b, `localStorage["parlor.1.token.`+id+`"]`)
	if view := must(b.api.Table(id, token).View(t.Context())); view.You == nil {
		t.Fatal("what the browser keeps is no seat's token")
	}
	for _, url := range b.requests() {
		if strings.Contains(url, token) {
			t.Errorf("the token is in %s", url)
		}
	}
}

func TestAnInviteOnlyServerAsksForAKey(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, inviteOnly("sesame"))
	b.excuse("401")
	b.takeSeat("Ada", "lucky-hand")
	b.until(`document.activeElement.id === "seat-key"`)
	b.press("sesam" + kb.Enter)
	b.see("#seat-problem", "not accepted")
	b.wantAccessible()
	b.screenshot("home-invite")
	b.press("e" + kb.Enter)
	b.move(b.clickSafeMove)
	if kept := eval[string](b, "JSON.stringify(localStorage)") + strings.Join(b.requests(), " "); strings.Contains(kept, "sesame") {
		t.Errorf("the key is in %s", kept)
	}
}

func TestUnderAProxysPrefixASeatIsTakenAndPlayed(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	underPrefix(b)
	b.takeSeat("Ada", "lucky-hand")
	b.move(b.clickSafeMove)
	if moves := b.stepsBy(b.sessionID(), 1, engine.KindMove); len(moves) != 1 {
		t.Errorf("the seat played %v", moves)
	}
	b.visit("/")
	b.see("#your-tables", "Return to your seat")
	b.wantLinksUnderPrefix()
}

func TestTheFormStartsAnyMixOfTenSeatsWithItsTalkAndOptions(t *testing.T) {
	t.Parallel()
	const long = "claude-sonnet-4-5-20250929"
	b := newBrowser(t)
	b.register(long)
	b.visit("/")
	b.wantAccessible()
	b.lookEverywhere("start-plain")
	b.fillSeatForm("Ada", "werewolf", "friend", "agent:"+strings.ToUpper(long), "bot:random", "friend", "bot:sleuth", "bot:caller", "bot:sleuth", "bot:sleuth", "bot:sleuth")
	b.click("#seat-more summary")
	b.choose("#seat-talk", "whispers")
	b.retype("#option-werewolf-days", "3")
	b.wantAccessible()
	b.lookEverywhere("start-ten")
	b.follow("#seat-start")
	b.see("#invite", "Waiting for 3 more players")
	b.see("#invite-agents", long+" is invited")
	b.click("#invite summary")
	b.see("#invite-command", b.url+"/api/sessions/"+b.sessionID()+"/join")
	b.wantAccessible()
	b.lookEverywhere("invite-ten")

	view := must(b.api.Table(b.sessionID(), "").View(t.Context()))
	if seats := view.Seats; len(seats) != 10 || !seats[1].Open || seats[2].Reserved != long || seats[3].Bot != "random" || !seats[4].Open {
		t.Errorf("the seats are %+v", seats)
	}
	if waits := view.Deadline.Sub(view.CreatedAt.Time); view.Talk != engine.TalkWhispers || view.Options["days"] != 3 || waits.Hours() != 24 {
		t.Errorf("the table has the talk %s and the options %v, and waits %v", view.Talk, view.Options, waits)
	}
}

func TestEachGameOffersItsOwnOptionsAndFriendsKeepTheirSeats(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.fillSeatForm("Ada", "lucky-hand", "friend")
	b.click("#seat-more summary")
	for _, game := range catalog.IDs() {
		b.choose("#seat-game", game)
		b.wantAll("[data-options]:not([hidden]) input", "dataset.option", slices.Sorted(maps.Keys(catalog.Newest(game).Info().Options))...)
		b.wantAll(seatSelect(2), "value", "friend")
		b.screenshot("start-options-" + game)
	}
}

func TestEachMistakeInTheStartFormIsExplainedUntilItIsMended(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.excuse("422")
	b.excuse("/api/agents/Nobody")
	b.register("Nova")
	b.fillSeatForm("Ada", "lucky-hand", "agent:Nova", "agent:Nova")
	b.choose("#option-lucky-hand-hands", "201")
	for _, mistake := range []struct{ typeIn, text, words, field string }{
		{"#seat-name", "   ", "Give a name", "#seat-name"},
		{"#seat-name", strings.Repeat("n", 41), "40 characters at most, and that one has 41", "#seat-name"},
		{"#seat-name", "Ada", "cannot both be called “Nova”", agentField(3)},
		{agentField(3), " ", "agent for seat 3", agentField(3)},
		{agentField(3), "No/one", "No agent called “No/one”", agentField(3)},
		{agentField(3), "Nobody", "For hands, give a whole number from 1 to 200", "#option-lucky-hand-hands"},
		{"#option-lucky-hand-hands", "2", "No agent called “Nobody”", agentField(3)},
	} {
		b.retype(mistake.typeIn, mistake.text)
		b.wantAll("#seat-problem, [aria-invalid]", "textContent", "")
		b.press(kb.Enter)
		b.wantProblem("#seat-problem", mistake.words, mistake.field)
	}
	b.wantAccessible()
	b.lookEverywhere("start-mistake")

	b.phone()
	b.choose("#seat-count", "2")
	b.choose("#seat-name", "\u200b")
	b.click("#seat-start")
	b.wantProblem("#seat-problem", "cannot be shown", "#seat-name")
	b.until(`["seat-name", "seat-problem"].map((id) => document.getElementById(id).getBoundingClientRect()).every(({top, bottom}) => top >= 0 && bottom <= innerHeight)`)
	b.screenshot("start-mistake-name")
}

func TestALimitOnNewTablesIsExplainedUntilItHasPassed(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, server.Config{Limits: must(limits.Parse("creates=1/h", true))})
	b.excuse("429")
	b.beforeEachPage(`{
		const set = setTimeout;
		setTimeout = (task, ms) => ms > 60_000 ? (window.passTime = task) : set(task, ms);
	}`)
	b.openTable("lucky-hand", "Bo")
	b.takeSeat("Ada", "lucky-hand")
	b.see("#seat-problem", "as many tables as this server allows for now. Try again in 60 minutes.")
	b.until(`(passTime(), document.getElementById("seat-problem").textContent === "")`)
}

func TestALostReplyToDealMeInMakesOneTableAndKeepsTheSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	losing := b.loseReplies("/api/sessions")
	b.fillSeatForm("Ada", "d12-poker", "bot:caller", "bot:random", "bot:caller")
	b.choose("#option-d12-poker-hands", "7")
	b.click("#seat-start")
	b.see("#seat-problem", "could not be reached")
	losing.Store(false)
	b.visit("/")
	b.see("#seat-problem", "the answer never came")
	b.follow("#seat-start")
	b.until(canMove)
	id := b.sessionID()
	b.visit("/")
	b.wantListed(id)
	b.wantAll("#seat-problem", "textContent", "")

	b.follow("#seat-start")
	b.until(canMove)
	if b.sessionID() == id {
		t.Error("the next deal led to the same table")
	}
}

func TestASlowFormIsBusyAndIsSentOnce(t *testing.T) {
	t.Parallel()
	for _, form := range []string{"seat", "join"} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			path := "/"
			if form == "join" {
				path = "/sessions/" + must(b.api.Create(t.Context(), waitingSpec(openSeat, openSeat))).ID
			}
			var posts atomic.Int32
			answer := make(chan struct{})
			b.throughProxy(func(r *http.Request) bool {
				if r.Method == http.MethodPost {
					posts.Add(1)
					select {
					case <-answer:
					case <-t.Context().Done():
					}
				}
				return true
			})
			b.visit(path)
			b.typeInto("#"+form+"-name", "Ada"+kb.Enter+kb.Enter)
			b.until(`getComputedStyle(document.querySelector("[aria-busy=true] #` + form + `-start"), "::before").content !== "none"`)
			close(answer)
			b.see("#play-table", "Ada")
			if posts.Load() != 1 {
				t.Errorf("the form was sent %d times", posts.Load())
			}
		})
	}
}
