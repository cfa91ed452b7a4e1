package browser

import (
	"context"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

func TestATournamentsPageFollowsItToTheEndAndLeadsToItsGames(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	name, title := "a-model-with-a-very-long-name-2026-12-29", `<img src=x onerror=alert(1)> `+strings.Repeat("W", 50)
	agent := client.New(b.url, must(b.api.Register(t.Context(), name)))
	created := must(b.api.CreateTournament(t.Context(), tournament.Plan{
		Title: title, Game: "lucky-hand", Agents: []string{name}, Bots: strings.Fields("odds odds caller random random caller"),
		Rounds: 1, TurnSeconds: new(40), JoinSeconds: new(600), Options: map[string]int{"hands": 2},
	}))
	b.visit("/")
	b.see("#games .game-list", title)
	b.click(`#games a[href$="/tournaments/` + created.ID + `"]`)
	b.see("#event", "round 1 of 1")
	b.see("#games", "by invitation")

	for _, table := range must(agent.MyTables(t.Context())) {
		must(agent.Join(t.Context(), table.ID, ""))
		must(agent.Table(table.ID, "").Play(t.Context(), func(_ context.Context, view *engine.View) (engine.Move, error) {
			return engine.Move{Action: view.LegalActions[0].Action}, nil
		}))
	}
	b.see("#event", "7 of 7 games were counted")
	b.see("#standings tbody tr", must(b.api.Tournament(t.Context(), created.ID)).Standings[0].Name)
	b.until(`document.querySelectorAll("#meetings td:not(:empty)").length === 42 && document.querySelectorAll("#games li").length === 7`)
	b.screenshot("tournament")
	b.phone()
	b.scheme("dark")
	b.wantNoSidewaysScroll()
	b.screenshot("tournament-phone")

	b.click("#games .game-link")
	b.until(`location.pathname.startsWith("/sessions/")`)
	b.visit("/tournaments")
	b.see(".game-list", "finished")
	b.wantNoSidewaysScroll()
}
