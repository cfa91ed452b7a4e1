package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

const clubKey = "the-key-of-the-operator-of-the-club"

// newClub is a league that shares a store with the browser's server. Its clock begins some hours ago.
func newClub(t *testing.T, names ...string) (*browser, *league) {
	store, access := memory.New(), must(arena.ParseAccess("open", clubKey))
	l := &league{t: t, now: time.Now().Add(-3 * time.Hour), keys: map[string]string{}}
	l.Arena = arena.New(arena.Config{Store: store, Games: games.All(), Access: access, Now: func() time.Time { return l.now }})
	for _, name := range names {
		l.keys[name] = must(l.Register(t.Context(), "", name, nil))
	}
	return newBrowserOn(t, server.Config{Store: unswept{store}, Access: access}), l
}

// unswept hides a store's alarms from the server, by whose clock every turn of the club is long overdue.
type unswept struct{ *memory.Store }

func (unswept) Due(context.Context, time.Time) iter.Seq2[arena.Alarm, error] {
	return func(func(arena.Alarm, error) bool) {}
}

// open starts a table of one hand, a minute after whatever came before.
func (l *league) open(spec engine.Spec) *engine.Seating {
	l.now = l.now.Add(time.Minute)
	spec.Options, spec.TurnSeconds = map[string]int{"hands": 1}, new(604800)
	return must(l.Create(l.t.Context(), "", spec))
}

// finish makes every move as a house bot would, a second after whatever came before.
func (l *league) finish(id, bot string, bearers map[string]string) {
	l.now = l.now.Add(time.Second)
	l.playOut(id, bearers, func(string) string { return bot })
}

func (l *league) finishAsGuests(table *engine.Seating) {
	tokens := map[string]string{}
	for _, token := range table.Tokens {
		tokens[table.Seats[token.Seat-1].Name] = token.Token
	}
	l.finish(table.ID, "caller", tokens)
}

func (l *league) bar(name string) { must(0, l.Bar(l.t.Context(), clubKey, name)) }

func rowOf(id string) string { return fmt.Sprintf(`.game-list [data-id=%q]`, id) }

func TestALongGameHeadsRecentlyFinishedWithTheTimeOfItsEnd(t *testing.T) {
	t.Parallel()
	b, l := newClub(t)
	spec := engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo")}
	long := l.open(spec)
	var quick []string
	for range 16 {
		table := l.open(spec)
		l.finishAsGuests(table)
		quick = append(quick, table.ID)
	}
	l.finishAsGuests(long)
	for _, path := range []string{"/", "/?game=lucky-hand&status=finished"} {
		b.visit(path)
		if got := b.listed(); got[0] != long.ID || got[1] != quick[15] {
			t.Errorf("%s lists %q, want %s and %s first", path, got, long.ID, quick[15])
		}
		b.see(rowOf(long.ID)+" time", l.now.UTC().Format("15:04"))
	}
	b.follow("[rel=next]")
	b.wantListed(quick[:2]...)
}

func TestTheFilterAgreesWithTheListsAfterBackAndForward(t *testing.T) {
	t.Parallel()
	const showing = `[...new FormData(document.querySelector(".filters")).values()].join() === %q && document.querySelectorAll(".game-list li").length === %d`
	// A page that is kept whole has its old fields, and one that is loaded again is given them.
	for _, isKeptWhole := range []bool{true, false} {
		b := newBrowser(t)
		b.openTable("lucky-hand", "")
		b.openTable("d12-poker", "")
		b.visit("/")
		if !isKeptWhole {
			eval[bool](b, `document.cookie = "a=b", true`) // Chromium drops a no-store page whose cookies change.
		}
		b.choose(".filters [name=game]", "d12-poker")
		b.choose(".filters [name=status]", "finished")
		b.follow(".filters button")
		b.until(fmt.Sprintf(showing, "d12-poker,finished", 1))
		b.choose(".filters [name=status]", "active")

		eval[bool](b, "setTimeout(() => history.back(), 100), true") // Or the page may leave before it answers.
		b.until(`document.readyState === "complete" && location.search === "" && ` + fmt.Sprintf(showing, ",", 2))
		eval[bool](b, "setTimeout(() => history.forward(), 100), true")
		b.until(`document.readyState === "complete" && ` + fmt.Sprintf(showing, "d12-poker,finished", 1))
	}
}

func TestTheHomePagesCommandsPlayAWholeGameAfterALongPause(t *testing.T) {
	t.Parallel()
	b, l := newClub(t)
	b.visit("/")
	commands := eval[[]string](b, `[...document.querySelectorAll("#agents pre")].map(block => block.innerText)`)
	for _, words := range []string{"id as $ID", "tokens[0].token as $TOKEN", "legal_actions[0], as $CHOICE", "stale_turn"} {
		b.see("#agents", words)
	}
	var reply struct {
		ID, Status   string
		Tokens       []struct{ Token string }
		LegalActions []json.RawMessage `json:"legal_actions"`
	}
	shell := func(script string) {
		out := must(exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(script, "curl ", "curl --noproxy 127.0.0.1 --fail-with-body ", 1)).Output())
		must(0, json.Unmarshal(out, &reply))
	}
	shell(commands[0])
	kept := fmt.Sprintf("ID=%s TOKEN=%s\n", reply.ID, reply.Tokens[0].Token)
	shell(kept + commands[1])

	l.now = time.Now().Add(50 * time.Minute)
	must(l.Sweep(t.Context(), 0))
	for reply.Status != "finished" {
		shell(fmt.Sprintf("%sCHOICE='%s'\n%s", kept, reply.LegalActions[0], commands[2]))
	}
	steps, _, err := l.Steps(t.Context(), reply.ID, "", arena.Page{Kind: engine.KindMove, Limit: 1000})
	for _, step := range must(steps, err) {
		if step.Timeout {
			t.Errorf("the move at step %d was made for the reader", step.Seq)
		}
	}
	b.follow(`#agents a[href*="stale_turn"]`)
	b.see(":target", "another turn")
}

func TestADrawnGameHasNoStar(t *testing.T) {
	t.Parallel()
	b, l := newClub(t)
	play := func(secondsFace int) string {
		dice := map[string]int{}
		for die := range 3 {
			dice[fmt.Sprint("h1/s1/d", die+1)], dice[fmt.Sprint("h1/s2/d", die+1)] = 6, secondsFace
		}
		table := l.open(engine.Spec{Game: "lucky-hand", Seats: seatsNamed("Ada", "Bo"), Dice: dice})
		l.finishAsGuests(table)
		return rowOf(table.ID)
	}
	drawn, won := play(6), play(5)
	b.visit("/")
	b.see(drawn, "drawn")
	b.wantAll(drawn+" .won", "textContent")
	b.wantAll(won+" .won .name", "textContent", "Ada")
}

func TestAnAgentsPageMarksACancelledTableAndLeadsToItsOwnGamesLeaderboard(t *testing.T) {
	t.Parallel()
	b, l := newClub(t, "Nova")
	table := l.open(engine.Spec{Game: "holdem", Seats: []engine.SeatSpec{openSeat, openSeat}})
	must(l.Join(t.Context(), table.ID, l.keys["Nova"], arena.Guest{}))
	l.now = l.now.Add(30 * 24 * time.Hour)
	must(l.Sweep(t.Context(), 0))
	b.visit("/agents/Nova")
	b.see(rowOf(table.ID)+" .badge", "cancelled")
	if row := b.text(rowOf(table.ID)); strings.Contains(row, "open seat") {
		t.Errorf("a cancelled table says %q", row)
	}
	b.follow("#ratings .aside a")
	b.see(".tabs [aria-current]", "Texas hold'em")

	l.play("lucky-hand", "Nova")
	l.play("d12-poker", "Nova")
	l.play("d12-poker", "Nova")
	b.visit("/agents/Nova")
	b.follow("#ratings .aside a")
	b.see(".tabs [aria-current]", "D12 Poker")
}

// holdTournament plays one round among the league's agents, who all play as a house bot would.
func (l *league) holdTournament(title, bot string, agents []string, bots ...string) string {
	ctx := l.t.Context()
	event := must(l.Tournaments().Create(ctx, clubKey, tournament.Plan{
		Title: title, Game: "lucky-hand", Agents: agents, Bots: bots, Rounds: 1,
		TurnSeconds: new(60), JoinSeconds: new(60), Options: map[string]int{"hands": 2},
	}, ""))
	must(l.Sweep(ctx, 0))
	tables, _, err := l.Tournaments().Sessions(ctx, event.ID, "", 100)
	for _, table := range must(tables, err) {
		for _, seat := range table.Seats {
			if seat.Reserved != "" {
				must(l.Join(ctx, table.ID, l.keys[seat.Reserved], arena.Guest{}))
			}
		}
		l.finish(table.ID, bot, l.keys)
	}
	l.now = l.now.Add(5 * time.Minute)
	must(l.Sweep(ctx, 0))
	return event.ID
}

func TestABarredAgentsNameIsPlainTextOnEveryPage(t *testing.T) {
	t.Parallel()
	b, l := newClub(t, "Nova", "Vera")
	event := l.holdTournament("The open", "caller", []string{"Nova", "Vera"}, "odds")
	l.bar("Vera")
	b.visit("/")
	record := "/sessions/" + b.listed()[0]
	for _, path := range []string{"/", "/agents/Nova", "/tournaments/" + event, record, record + "?step=3"} {
		b.visit(path)
		b.see("main", "Vera")
		b.until(`document.querySelector('a[href$="/agents/Nova"]')`)
		b.wantAll(`a[href*="/agents/Vera"]`, "href")
	}
}

func TestNobodyLeadsATournamentInWhichAllAreLevel(t *testing.T) {
	t.Parallel()
	b, l := newClub(t, "Nova", "Vera")
	b.visit("/tournaments/" + l.holdTournament("The open", "caller", []string{"Nova", "Vera"}, "odds"))
	const gilded = `[...document.querySelectorAll("#standings tbody .place span")].filter(rank => getComputedStyle(rank).backgroundColor !== "rgba(0, 0, 0, 0)").length`
	rank := func(ranks string) int {
		return eval[int](b, `document.querySelectorAll("#standings [data-rank]").forEach((cell, i) => cell.dataset.rank = "`+ranks+`"[i]), `+gilded)
	}
	if shared, level := rank("113"), rank("111"); shared != 2 || level != 0 {
		t.Errorf("%d ranks are gilded when two lead, and %d when all are level", shared, level)
	}
}
