package cli

import (
	"sync"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/tournament"
)

func TestAnAgentSitsAtAllOfTwoTournamentsTablesThoughItsLimitIsOne(t *testing.T) {
	w := newAgentWorld(t)
	ada, bo := w.register("ada"), client.New(w.url, w.register("bo"))
	for range 2 {
		_, err := bo.CreateTournament(t.Context(), tournament.Plan{Title: "Duel", Game: "lucky-hand", Agents: []string{"ada", "bo"}, Rounds: 1, JoinSeconds: new(600)})
		must(t, err)
	}
	var playing sync.WaitGroup
	playing.Go(func() { _, _ = run(t, w.args("--key", ada, "--invitations", "--tables", "1")...) })
	t.Cleanup(playing.Wait)

	// Bo never moves, so no table ends to make room for the next.
	tables, err := bo.MyTables(t.Context())
	if must(t, err); len(tables) != 4 {
		t.Fatalf("the rounds have %d tables, want 4", len(tables))
	}
	for _, table := range tables {
		_, err := bo.Join(t.Context(), table.ID, "")
		must(t, err)
		view, err := bo.Table(table.ID, "").Wait(t.Context())
		if must(t, err); view.Status != engine.Active || view.Seats[0].Away || view.Seats[1].Away {
			t.Errorf("ada did not come to %+v", view.Summary)
		}
	}
}
