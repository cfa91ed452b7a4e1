package arenatest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// village has its wolves in seats 1 and 2.
func village(t *testing.T) *table {
	spec := spec("werewolf", "A", "B", "C", "D", "E", "F", "G")
	spec.Seed, spec.Dice = new("village"), map[string]int{"role/s1": 1, "role/s2": 2}
	return open(t, spec)
}

func TestAnAsideWakesOnlyTheWaitsOfItsAudience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for seat, wantWait := range map[int]time.Duration{2: 0, 3: 20 * time.Second, engine.Spectator: 20 * time.Second} {
			for _, isElsewhere := range []bool{false, true} {
				tb := village(t)
				speaker, said := tb, time.Now().Add(5*time.Second)
				if isElsewhere {
					speaker = tb.elsewhere()
				}
				time.AfterFunc(5*time.Second, func() { _ = speaker.say(1, "Awake?") })
				wait := arena.Wait{For: 25 * time.Second, After: new(tb.view(seat).Seq)}
				must(tb.arena.View(t.Context(), tb.id, tb.tokens[seat], wait))
				want(t, fmt.Sprint("the further wait of seat ", seat), time.Since(said).Truncate(time.Second), wantWait)
			}
		}
	})
}

func TestALineForTheNightIsRefusedRatherThanSaidAtDawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := village(t)
		night := tb.view(1)
		time.Sleep(time.Until(night.Deadline.Time))
		wantCode(t, tb.say(1, "This very request ends the night."), engine.StaleTurn)
		_, err := tb.arena.Say(t.Context(), tb.id, tb.tokens[1], engine.Message{Text: "This one was slow.", Turn: &night.Turn}, "")
		wantCode(t, err, engine.StaleTurn)
		want(t, "an error by day", tb.say(1, "Good morning."), nil)
		want(t, "messages", len(tb.steps(engine.KindMessage)), 1)
	})
}

func TestEveryPageOfStepsAndTranscriptIsWholeWhateverTheAsidesBeforeIt(t *testing.T) {
	tb, rng, said := village(t), rand.New(rand.NewPCG(1, 0)), 0
	for view := tb.view(1); !view.Status.Ended(); view = tb.view(1) {
		seat := view.ToAct[0]
		for range rng.IntN(3) * 5 {
			if said++; tb.elsewhere().say(seat, fmt.Sprintf("Line %d.", said)) != nil {
				t.Fatal("a line was refused")
			}
		}
		must(tb.act(seat, tb.view(seat).DefaultAction.Move()))
	}
	all, transcript := tb.steps(""), must(tb.arena.Transcript(t.Context(), tb.id, "", 0)).Text
	want(t, "messages", len(tb.steps(engine.KindMessage)), said)
	want(t, "lines in the transcript", strings.Count(transcript, `"Line `), said)
	if asides := tb.stored().Entries() - len(all); asides < 50 {
		t.Fatalf("there were only %d asides", asides)
	}
	for after := range all {
		want(t, "seq", all[after].Seq, after+1)
		page, _, err := tb.arena.Steps(t.Context(), tb.id, "", arena.Page{After: after, Limit: 2})
		want(t, fmt.Sprint("the steps after ", after), string(must(json.Marshal(must(page, err)))), string(must(json.Marshal(all[after:min(after+2, len(all))]))))
		rest := must(tb.arena.Transcript(t.Context(), tb.id, "", after)).Text
		want(t, fmt.Sprint("the transcript after ", after), rest != "" && strings.HasSuffix(transcript, rest), true)
	}
}
