package cli

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func TestAnAgentSitsAtAllOfARoundsTablesThoughItsLimitIsOne(t *testing.T) {
	w := newAgentWorld(t)
	ada, bo := w.register("ada"), client.New(w.url, w.register("bo"))
	reply, err := http.Post(w.url+"/api/tournaments", "application/json",
		strings.NewReader(`{"title":"Duel","game":"lucky-hand","agents":["ada","bo"],"rounds":1,"join_seconds":600}`))
	must(t, err)
	must(t, reply.Body.Close())
	var playing sync.WaitGroup
	playing.Go(func() { _, _ = run(t, w.args("--key", ada, "--invitations", "--tables", "1")...) })
	t.Cleanup(playing.Wait)

	// Bo never moves, so no table ends to make room for the next.
	tables, err := bo.MyTables(t.Context())
	if must(t, err); len(tables) != 2 {
		t.Fatalf("the round has %d tables, want 2", len(tables))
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
