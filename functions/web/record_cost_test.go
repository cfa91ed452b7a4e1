package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/standin"
)

// meteredTable is a table in dynalite, which says what each call would be billed.
type meteredTable struct {
	testing.TB
	direct, metered *dynamodb.Store
	proxy           *standin.Proxy
}

func newMeteredTable(tb testing.TB) *meteredTable {
	url := standin.DynamoDB(tb)
	proxy := standin.StartProxy(url)
	tb.Cleanup(proxy.Close)
	proxy.Rewrite(func(call standin.Call) []byte {
		return bytes.Replace(call.Request, []byte("{"), []byte(`{"ReturnConsumedCapacity":"TOTAL",`), 1)
	})
	table := &meteredTable{tb, dynamodb.New(standin.Config(url), "parlor"), dynamodb.New(standin.Config(proxy.URL), "parlor"), proxy}
	check(tb, table.direct.CreateTable(tb.Context()))
	return table
}

type bill struct{ requests, readUnits, writeUnits float64 }

// takeBill covers the calls since it was last asked.
func (m *meteredTable) takeBill() (total bill) {
	for _, call := range m.proxy.TakeCalls() {
		var reply struct {
			ConsumedCapacity struct{ CapacityUnits float64 }
		}
		check(m, json.Unmarshal(call.Reply, &reply))
		total.requests++
		if units := max(reply.ConsumedCapacity.CapacityUnits, 1); call.Operation == "PutItem" {
			total.writeUnits += units
		} else {
			total.readUnits += units
		}
	}
	return total
}

// commitLog lets a game be played in memory, and then stored many commits at a time.
type commitLog struct {
	arena.Store
	commits []arena.Commit
}

func (l *commitLog) Append(ctx context.Context, commit arena.Commit) error {
	l.commits = append(l.commits, commit)
	return l.Store.Append(ctx, commit)
}

// chattyGame is Lucky Hand for three, which is graded. Each move follows four
// messages, and has a say and a note, so a hand is 55 steps in 45 commits.
type chattyGame struct {
	*recorded
	log   *commitLog
	table *meteredTable
	words *rand.Rand
}

const chattyMovesPerHand = 9

func (m *meteredTable) startChattyGame(hands int) *chattyGame {
	log := &commitLog{Store: memory.New()}
	spec := engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}, {Name: "Cy"}}, Options: map[string]int{"hands": hands, "chips": 1000}, Seed: new("cost")}
	return &chattyGame{startRecordedIn(m.TB, log, spec), log, m, rand.New(rand.NewPCG(1, 2))}
}

// sentence is about 80 characters, which compress as prose does.
func (g *chattyGame) sentence() string {
	vocabulary := strings.Fields(g.site.arena.Games().Newest("lucky-hand").Info().Rules)
	var words string
	for len(words) < 78 {
		words += vocabulary[g.words.IntN(len(vocabulary))] + " "
	}
	return words
}

// advance plays some moves, stores them in the table, and returns the newest seq.
func (g *chattyGame) advance(moves int) int {
	for range moves {
		for i := range 4 {
			_, err := g.site.arena.Say(g.Context(), g.seating.ID, g.seating.Tokens[i%3].Token, engine.Message{Text: g.sentence()}, "")
			check(g, err)
		}
		g.play(1, engine.Move{Say: g.sentence(), Note: g.sentence()})
	}
	var appends errgroup.Group
	appends.SetLimit(8)
	for _, commit := range g.log.commits {
		appends.Go(func() error { return g.table.direct.Append(g.Context(), commit) })
	}
	check(g, appends.Wait())
	newest := g.log.commits[len(g.log.commits)-1].LastSeq()
	g.log.commits = nil
	return newest
}

// billOf asks a new site, which like a cold Lambda has nothing in memory.
func (g *chattyGame) billOf(suffix string) bill {
	g.from(g.table.metered).get(suffix)
	return g.table.takeBill()
}

type recordAddress struct{ name, suffix string }

func addressesOfRecord(steps int) []recordAddress {
	return []recordAddress{
		{"first-page", "?after=0"},
		{"middle-page", fmt.Sprint("?step=", steps/2)},
		{"last-page", fmt.Sprint("?after=", steps-1)},
		{"middle-frames", fmt.Sprint("/frames?after=", steps/2)},
		{"last-frames", fmt.Sprint("/frames?after=", steps-windowSteps)},
		{"end-of-text", fmt.Sprint("/record.txt?after=", steps-windowSteps)},
	}
}

func TestAPageOfALongRecordCostsAboutWhatAShortGamesDoes(t *testing.T) {
	t.Parallel()
	const shortHands, longHands = 2, 40
	table := newMeteredTable(t)
	short := table.startChattyGame(shortHands)
	short.advance(shortHands * chattyMovesPerHand)
	usual := short.billOf("")
	if usual.writeUnits != 0 || usual.requests != 2 {
		t.Errorf("a short game's page cost %+v; want two reads and no write", usual)
	}

	long := table.startChattyGame(longHands)
	for _, stage := range []struct {
		name  string
		moves int
	}{{"live", longHands*chattyMovesPerHand - 2}, {"a move later", 1}, {"finished", 1}} {
		steps := long.advance(stage.moves)
		if stage.name != "a move later" { // Its first reader pays for the whole record.
			long.billOf("")
		}
		for _, address := range addressesOfRecord(steps) {
			if got := long.billOf(address.suffix); got.readUnits > 2*usual.readUnits || got.requests > 12 || got.writeUnits != 0 {
				t.Errorf("%s, the %s of %d steps cost %+v, and a short game's page %+v", stage.name, address.name, steps, got, usual)
			}
		}
	}
	if suffix := "?step=1000&dice=all"; long.from(table.direct).get(suffix) != long.get(suffix) {
		t.Error("the page from DynamoDB differs from the page from memory")
	}
}

func TestALongRecordOpensWhenNothingCanBeStoredForIt(t *testing.T) {
	t.Parallel()
	table := newMeteredTable(t)
	game := table.startChattyGame(10)
	game.advance(10 * chattyMovesPerHand)
	derivedPuts := 0
	table.proxy.Inject(func(call standin.Call) standin.Fault {
		if call.Operation != "PutItem" {
			return standin.NoFault
		}
		if bytes.Contains(call.Request, []byte("r#derived/")) {
			derivedPuts++
		}
		return standin.Throttle
	})
	if game.from(table.metered).get("") != game.get("") {
		t.Error("the page differs from one whose store works")
	}
	const attemptsAtOnePut = 5
	if table.proxy.Inject(nil); derivedPuts != attemptsAtOnePut {
		t.Errorf("%d attempts to store; want it to stop after the first put fails", derivedPuts)
	}
}

// BenchmarkARecordOnDynamoDB times dynalite and its proxy too. Run it with -benchtime 5x.
func BenchmarkARecordOnDynamoDB(b *testing.B) {
	table := newMeteredTable(b)
	report := func(b *testing.B, cost bill) {
		b.ReportMetric(cost.readUnits, "read-units")
		b.ReportMetric(cost.writeUnits, "write-units")
		b.ReportMetric(cost.requests, "requests")
	}
	for _, hands := range []int{2, 182} {
		game := table.startChattyGame(hands)
		for _, stage := range []struct {
			name  string
			moves int
		}{{"live", hands*chattyMovesPerHand - 1}, {"finished", 1}} {
			steps := game.advance(stage.moves)
			name, began := fmt.Sprintf("%d-steps/%s/", steps, stage.name), time.Now()
			cost, took := game.billOf(""), time.Since(began)
			b.Run(name+"first-reader", func(b *testing.B) { // It cannot be repeated.
				b.ReportMetric(float64(took), "ns/op")
				report(b, cost)
			})
			for _, address := range addressesOfRecord(steps) {
				b.Run(name+address.name, func(b *testing.B) {
					for b.Loop() {
						cost = game.billOf(address.suffix)
					}
					report(b, cost)
				})
			}
		}
	}
}
