package blackbox

import (
	"net/url"
	"slices"
	"testing"
	"time"
)

func wantNoGaps(t *testing.T, steps []object, last int) {
	t.Helper()
	wantEqual(t, "number of steps", len(steps), last)
	for i, step := range steps {
		if step["seq"] != float64(i+1) {
			t.Fatalf("step %d has seq %v", i+1, step["seq"])
		}
		wantTimestamps(t, step["at"])
	}
}

// listSince follows next_cursor back to the time when the table was created.
func listSince(tb *table, query string) (summaries []object) {
	tb.t.Helper()
	since := decode[object](tb.created)["created_at"].(string)
	for cursor := ""; ; {
		page := decode[struct {
			Sessions   []object
			NextCursor *string `json:"next_cursor"`
		}](get(tb.t, "/api/sessions?"+query+cursor, "").want(200))
		summaries = append(summaries, page.Sessions...)
		if page.NextCursor == nil || len(summaries) > 0 && summaries[len(summaries)-1]["created_at"].(string) < since {
			return summaries
		}
		cursor = "&cursor=" + url.QueryEscape(*page.NextCursor)
	}
}

// summary waits for the table to show in the list that the query selects.
func (tb *table) summary(query string) (found object) {
	tb.t.Helper()
	eventually(tb.t, "the session is listed under ?"+query, func() bool {
		for _, found = range listSince(tb, query) {
			if found["id"] == tb.id {
				return true
			}
		}
		return false
	})
	return found
}

func TestStepsAndMessagesComeByThePage(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.get(spectator, "/messages").want(200).has(`{"messages":[],"next_after":null}`)
	tb.play(2, `{"action":"check","say":"One."}`)
	tb.play(1, `{"action":"check","say":"Two."}`)
	tb.play(2, keep)
	tb.say(1, "Three.")
	tb.get(spectator, "/steps?after=2&limit=3").has(`{"steps":[{"seq":3},{"seq":4},{"seq":5}],"next_after":5}`)
	tb.get(spectator, "/steps?after=6").has(`{"steps":[{"seq":7},{"seq":8}],"next_after":null}`)
	tb.get(spectator, "/steps?after=99").has(`{"steps":[],"next_after":null}`)
	wantNoGaps(t, slices.Concat(tb.pages(spectator, "steps", 3)...), 8)
	wantJSON(t, tb.pages(spectator, "messages", 2), `[[{"seq":4,"text":"One."},{"seq":6,"text":"Two."}],[{"seq":8,"text":"Three."}]]`)
}

// This test runs alone, so that few newer sessions have to be paged through.
func TestSessionsComeNewestFirstByThePage(t *testing.T) {
	var tables []*table
	var ids []any
	for range 5 {
		tables = append(tables, duel(t, d12))
		ids = slices.Insert(ids, 0, any(tables[len(tables)-1].id))
		time.Sleep(2 * time.Millisecond) // Times are kept to the millisecond.
	}
	for _, tb := range tables {
		tb.summary("game=d12-poker")
	}
	listed := column(listSince(tables[0], "game=d12-poker&limit=2"), "id")
	wantEqual(t, "ids", slices.DeleteFunc(listed, func(id any) bool { return !slices.Contains(ids, id) }), ids)
	get(t, "/api/sessions?limit=2", "").has(`{"sessions":[{},{}],"next_cursor":"…"}`)
}

func TestASummaryFollowsItsSessionFromListToList(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	wantJSON(t, tb.summary("status=active&game=lucky-hand"), `{"game":"lucky-hand","status":"active","created_at":"…",
		"seats":[{"seat":1,"name":"Ada","score":null},{"seat":2,"name":"Ben"}],"seeded":false,"rated":false,
		"state":"<none>","seed":"<none>","tokens":"<none>"}`)
	tb.play(2, fold)
	wantJSON(t, tb.summary("status=finished"), `{"status":"finished","seats":[{"score":21,"rank":1},{"score":19,"rank":2}]}`)
	for _, query := range []string{"status=active", "game=d12-poker"} {
		eventually(t, "the session is not under ?"+query, func() bool {
			return !slices.Contains(column(listSince(tb, query), "id"), any(tb.id))
		})
	}
}

func TestAnUnlistedSessionIsFoundOnlyByItsID(t *testing.T) {
	t.Parallel()
	hidden := duel(t, `{"listed":false}`)
	duel(t).summary("")
	for _, query := range []string{"limit=5000", "status=active"} {
		if slices.Contains(column(listSince(hidden, query), "id"), any(hidden.id)) {
			t.Errorf("?%s lists an unlisted session", query)
		}
	}
	hidden.view(spectator).has(`{"listed":false}`)
}
