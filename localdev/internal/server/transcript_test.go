package server_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/standin"
)

// storeLongGame plays 10,000 steps in memory, which is quicker, and copies them to a store.
func storeLongGame(t *testing.T, store arena.Store) (id, token string) {
	ctx, played := t.Context(), memory.New()
	parlor := client.New(start(t, played, games.All()).URL, "")
	seats := append([]engine.SeatSpec{{Name: "Ada"}}, slices.Repeat([]engine.SeatSpec{{Bot: "caller"}}, 5)...)
	seating := must(parlor.Create(ctx, engine.Spec{
		Game: "d12-poker", Seats: seats, Options: map[string]int{"hands": 200, "chips": 10_000}, TurnSeconds: new(600),
	}))
	id, token = seating.ID, seating.Tokens[0].Token
	tables := arena.New(arena.Config{Store: played, Games: games.All()})
	for stored := 0; stored < 10_100; {
		move := must(tables.View(ctx, id, token, arena.Wait{})).DefaultAction.Move()
		for range 5 {
			must(tables.Say(ctx, id, token, engine.Message{Text: "Well."}, ""))
		}
		must(tables.Act(ctx, id, token, move, arena.Wait{}))
		commit := arena.Commit{SessionID: id, FirstSeq: stored + 1, Steps: must(played.Steps(ctx, id, stored, 100)), Snapshot: must(played.Load(ctx, id, 0))}
		if err := store.Append(ctx, commit); err != nil {
			t.Fatal(err)
		}
		stored = commit.LastSeq()
	}
	return id, token
}

func TestALatePageOfATranscriptReadsWhatAnEarlyOneDoesOnDynamoDB(t *testing.T) {
	proxy := startDynamoDB(t)
	table := serveOn(t, proxy).Table(storeLongGame(t, dynamodb.New(standin.Config(proxy.URL), "parlor")))
	bytesRead := func(after int) (read int) {
		proxy.TakeCalls()
		if page := must(table.Transcript(t.Context(), after)); page.Seq != after+1000 || *page.NextAfter != page.Seq || !strings.Contains(page.Text, "Your dice") {
			t.Fatalf("the page after %d is %+v", after, page)
		}
		for _, call := range proxy.TakeCalls() {
			if !bytes.Contains(call.Request, []byte(`"IndexName":"wakes"`)) {
				read += len(call.Reply)
			}
		}
		return read
	}
	early, late := bytesRead(0), bytesRead(9000)
	if t.Logf("the first page read %d bytes, and the tenth %d", early, late); late > early*5/4 {
		t.Fail()
	}
}

func TestAGameWithNoPictureHasATranscriptOfItsDescriptions(t *testing.T) {
	parlor := client.New(start(t, memory.New(), append(games.All(), Lowest{})).URL, "")
	seating := must(parlor.Create(t.Context(), engine.Spec{Game: "lowest", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}}))
	ada, bo := parlor.Table(seating.ID, seating.Tokens[0].Token), parlor.Table(seating.ID, seating.Tokens[1].Token)
	must(ada.Act(t.Context(), engine.Move{Action: pick(2), Turn: new(1)}))
	for table, want := range map[*client.Table]string{
		ada: "Seat 1 plays pick, number 2.\nPicks by seat, with 0 for unknown: [2 0].\n",
		bo:  "[0 0].\nSeat 1 plays pick.\n",
	} {
		if got := must(table.Transcript(t.Context(), 0)).Text; !strings.HasSuffix(got, want) {
			t.Errorf("got\n%s\nwant it to end with\n%s", got, want)
		}
	}
}
