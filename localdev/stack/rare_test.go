package main

import (
	"errors"
	"regexp"
	"testing"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

// These drive the calls that the suite makes only by chance, or never. No
// schedule fires, so none can get there first.

// relist changes a listing behind the functions' backs.
func (d *deployment) relist(t *testing.T, id string, change func(*arena.Listing)) {
	listing, err := d.store.Listing(t.Context(), id)
	if err == nil {
		change(&listing)
		err = d.store.Update(t.Context(), listing)
	}
	if err != nil {
		t.Errorf("relist %s: %v", id, err)
	}
}

// seatAnAgent gives the session a row on an agent's list of active games, which
// whoever ends the game must delete.
func seatAnAgent(listing *arena.Listing) {
	listing.Agents, listing.Status = []string{"ada"}, "active"
}

func endGamesByEachRequest(t *testing.T) []lambdastack.Invocation {
	d := deploy(t, lambdastack.Config{LoseSchedules: true})
	read, talkedAt, movedAt := d.create(t, hurried), d.create(t, hurried), d.create(t, hurried)
	for _, s := range []session{read, talkedAt, movedAt} {
		d.relist(t, s.ID, seatAnAgent)
	}
	eventually(t, "a read, a message and a late move have each ended a game", func() bool {
		read.get(1, "")
		talkedAt.post(1, "/messages", `{"text":"Thinking."}`)
		movedAt.post(1, "/actions", `{"action":"check","turn":1}`)
		return d.isFinished(t, read) && d.isFinished(t, talkedAt) && d.isFinished(t, movedAt)
	})
	return d.Take()
}

// A game of bots ends as it is created. Here a rival writes its listing first.
func endGamesAtCreation(t *testing.T) []lambdastack.Invocation {
	listingKey := regexp.MustCompile(`"l#(\w+)"`)
	rivals := make(chan func(id string), 1)
	d := deploy(t, lambdastack.Config{LoseSchedules: true, Refuse: func(call lambdastack.Call) bool {
		if key := listingKey.FindSubmatch(call.Request); call.Action == "dynamodb:UpdateItem" && key != nil && len(rivals) > 0 {
			(<-rivals)(string(key[1]))
		}
		return false
	}})
	for _, change := range []func(*arena.Listing){seatAnAgent, func(l *arena.Listing) { l.Seq += 1000 }} {
		rivals <- func(id string) { d.relist(t, id, change) }
		d.create(t, `{"game":"lucky-hand","seats":[{"bot":"caller"},{"bot":"caller"}],"options":{"hands":1}}`)
		if len(rivals) > 0 {
			t.Fatal("a game of bots did not update its listing as it ended")
		}
	}
	return d.Take()
}

// An orphan is a listing whose first commit never came. A young one is woken
// again later, and an old one forgotten.
func sweepOrphans(t *testing.T) []lambdastack.Invocation {
	d := deploy(t, lambdastack.Config{LoseSchedules: true})
	now := time.Now().Truncate(time.Millisecond)
	for id, createdAt := range map[string]time.Time{"young": now.Add(-time.Minute), "old": now.Add(-time.Hour)} {
		listing := arena.Listing{ID: id, Game: "lucky-hand", CreatedAt: createdAt, Seq: 2, Summary: []byte("{}")}
		seatAnAgent(&listing)
		if err := d.store.Open(t.Context(), listing, createdAt); err != nil {
			t.Fatal(err)
		}
	}
	d.Invoke(sweeper, []byte(`{"sweep":true,"grace_seconds":0}`))
	if _, err := d.store.Listing(t.Context(), "old"); !errors.Is(err, arena.ErrNotFound) {
		t.Errorf("looking up the old orphan gave %v, want it forgotten", err)
	}
	if _, err := d.store.Listing(t.Context(), "young"); err != nil {
		t.Errorf("looking up the young orphan gave %v, want it kept", err)
	}
	return d.Take()
}
