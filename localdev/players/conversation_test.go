package players

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

// talker moves as told, and answers out of turn with remark.
func talker(t *testing.T, move func(body string) string, remark http.HandlerFunc) *loopback {
	model := newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "It is your turn") {
			says(move(string(body)))(w, r)
		} else {
			remark(w, r)
		}
	})
	model.Remarks = UsualRemarks
	return model
}

func folds(string) string { return `{"action":"fold"}` }

// chatOf waits until a seat has said some lines, and returns all that it has.
func (t *table) chatOf(seat, atLeast int) []engine.Step {
	t.Helper()
	for {
		view := must(t.seat(seat).View(t.Context()))
		lines := slices.DeleteFunc(must(t.seat(seat).Steps(t.Context())), func(s engine.Step) bool { return s.Kind != engine.KindMessage || s.Seat != seat })
		if len(lines) >= atLeast {
			return lines
		}
		must(t.seat(seat).WaitAfter(t.Context(), view.Seq))
	}
}

func TestAFoldedModelAnswersThoseWhoSpeakToItWithinItsBudgetAndSaysGoodbye(t *testing.T) {
	table := newTable(t, threeSeats, func(spec *engine.Spec) { spec.Talk = engine.TalkWhispers })
	model := talker(t, folds, says(`I had three sixes. {"say":"Quite so."}`))
	done := table.start(2, model.Config)
	must(table.seat(3).Wait(t.Context()))
	table.say(3, engine.Message{Text: "A bold start, Ada."})
	table.say(1, engine.Message{Text: "Why so shy, BO?"})
	table.chatOf(2, 1)
	table.act(3, "check")
	table.say(3, engine.Message{Text: "Psst.", To: 2})
	table.chatOf(2, 2)
	table.act(1, "check")
	table.say(1, engine.Message{Text: "And again, Bo?"})
	for _, move := range []string{"keep", "check"} {
		table.act(3, move)
		table.act(1, move)
	}
	result, lines, requests := done(), table.chatOf(2, 0), model.seen()
	if len(lines) != 3 || lines[0].Text != "Quite so." || lines[0].To != 0 || lines[1].To != 3 || lines[2].Seq <= result.View.Seq || result.ModelCalls != 4 {
		t.Fatalf("after %d calls it has said %+v", result.ModelCalls, lines)
	}
	if !strings.Contains(requests[1].prompt(), `Seat 1, who spoke to you: "Why so shy, BO?"`) || !strings.Contains(requests[3].prompt(), "closing line") {
		t.Errorf("it was asked\n%s\nand\n%s", requests[1].prompt(), requests[3].prompt())
	}
}

func TestARemarkNeverDelaysAMoveAndFreeTextIsNeverSaid(t *testing.T) {
	table, asked := newTable(t, threeSeats), make(chan struct{}, 1)
	model := talker(t, folds, func(w http.ResponseWriter, r *http.Request) {
		select {
		case asked <- struct{}{}:
			says("I had three sixes, and must not tell them.")(w, r)
		default:
		}
	})
	slow := talker(t, firstChoice, func(w http.ResponseWriter, r *http.Request) {
		if view := must(table.seat(1).View(r.Context())); !view.Status.Ended() {
			asked <- struct{}{}
			hangs(w, r)
		}
	})
	table.say(3, engine.Message{Text: "Are you there, Ada?"})
	ada := table.start(1, slow.Config)
	<-asked
	bo := table.start(2, model.Config)
	table.act(3, "check")
	table.act(3, "keep")
	table.act(3, "fold")
	if result := ada(); result.Moves != 2 || result.Fallbacks != 0 || bo().ModelCalls != 2 || len(table.chatOf(2, 0)) != 0 {
		t.Errorf("Ada has %+v, and Bo said %+v", result, table.chatOf(2, 0))
	}
}

func TestTwoModelsThatNameEachOtherDoNotLoop(t *testing.T) {
	table, model := newTable(t, threeSeats), talker(t, folds, says(`{"say":"Ada, Cy, what do you say?"}`))
	model.Remarks = 100
	table.say(2, engine.Message{Text: "Ada, you first."})
	ada, cy := table.start(1, model.Config), table.start(3, model.Config)
	table.chatOf(1, 1)
	table.chatOf(3, 1)
	time.Sleep(200 * time.Millisecond) // A loop would make many calls in this time.
	if calls := len(model.seen()); calls != 2 {
		t.Errorf("with no move at the table, they made %d calls", calls)
	}
	table.act(2, "fold")
	ada()
	cy()
}

func TestNobodyRemarksUnaskedOrWhereTalkIsNotAllowed(t *testing.T) {
	for talk, remarks := range map[engine.Talk]int{engine.TalkPublic: 0, engine.TalkNone: 2} {
		model := newLoopback(t, playsFirstChoice)
		model.Remarks = remarks
		if result, _ := newTable(t, func(spec *engine.Spec) { spec.Talk = talk }).play(model.Config); result.ModelCalls != result.Moves {
			t.Errorf("talk %s and %d remarks gave %+v", talk, remarks, result)
		}
	}
}
