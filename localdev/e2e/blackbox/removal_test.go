package blackbox

import (
	"fmt"
	"strings"
	"testing"
)

// removing asks, as the operator, for the words at a place such as "3" or "3?aside=1" to go.
func (tb *table) removing(place any) reply {
	tb.t.Helper()
	if operatorKey == "" {
		tb.t.Skip("this needs PARLOR_TEST_OPERATOR_KEY")
	}
	return request{method: "DELETE", path: fmt.Sprint(tb.path, "/messages/", place), token: operatorKey}.send(tb.t)
}

// wantGone looks through every route and page, as each viewer.
func (tb *table) wantGone(gone, kept string, viewers ...int) {
	tb.t.Helper()
	isKept := false
	for _, viewer := range viewers {
		seen := everythingSeenBy(tb, viewer)
		seen["the review"] = tb.get(viewer, "/review").body
		for where, body := range seen {
			if isKept = isKept || strings.Contains(body, kept); strings.Contains(body, gone) {
				tb.t.Errorf("%s shows %q to viewer %d", where, gone, viewer)
			}
		}
	}
	if !isKept {
		tb.t.Errorf("%q is gone too", kept)
	}
}

func TestRemovedWordsAreGoneForEveryViewerDuringAGameAndAfterIt(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand, whispers)
	tb.message(1, `{"text":"VILE line"}`, "Idempotency-Key", "first").has(`{"seq":3}`)
	tb.message(2, `{"text":"VILE whisper","to":1}`).has(`{"seq":4}`)
	tb.say(2, "Good luck.")
	move := `{"action":"check","turn":1,"note":"VILE note","say":"VILE say"}`
	before := tb.play(2, move).has(`{"seq":7,"removals":"<none>"}`).session()
	watcher := tb.watch(spectator, true)

	for _, seq := range []int{3, 4, 6, 7, 3} {
		tb.removing(seq).want(204)
	}
	after := tb.view(2).has(`{"seq":7,"removals":4,"recent_messages":[
		{"seq":3,"removed":true,"text":"<none>"},{"removed":true,"to":1},{"removed":"<none>","text":"Good luck."},{"removed":true}]}`).session()
	wantEqual(t, "the deadline", after.Deadline, before.Deadline)
	wantEqual(t, "the turn", after.Turn, before.Turn)
	wantMentions(t, after.Text, "Seat 1 said: (removed by the operator)")
	wantJSON(t, tb.steps(2, "move"), `[{"seq":6,"removed":true,"note":"<none>","action":{"action":"check"}}]`)
	watcher.until(`{"session":{"seq":7,"removals":4}}`).hides("VILE")
	tb.wantGone("VILE", "Good luck.", spectator, 1, 2)

	tb.message(1, `{"text":"VILE line"}`, "Idempotency-Key", "first").has(`{"seq":3,"removed":true}`).hides("VILE")
	tb.play(2, move).has(`{"seq":7}`).hides("VILE")

	tb.play(1, `{"action":"fold","note":"VILE thought"}`).has(`{"status":"finished"}`)
	wantMentions(t, tb.page("").body, "VILE thought")
	last := decode[struct{ Seq int }](tb.say(2, "VILE farewell")).Seq
	tb.removing(8).want(204)
	tb.removing(last).want(204)
	tb.view(spectator).has(`{"seq":%d,"removals":6}`, last)
	wantEqual(t, "steps", len(tb.steps(spectator)), last)
	tb.wantGone("VILE", "Good luck.", spectator, 1, 2)
	wantMentions(t, tb.page("").body, `<i>Note</i> <span class="removed">Removed by the operator`, `"said" data-from="2"><span class="removed">`)
	wantMentions(t, tb.page("/record.txt").body, "Ada (removed by the operator)", "(note removed by the operator)")
	wantMentions(t, tb.get(1, "/transcript").body, "Your note: (removed by the operator)")
}

func TestARemovalIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.play(2, `{"action":"check","say":"Hello."}`)
	tb.removing(1).wantProblem(422, "invalid", "created")
	tb.removing(3).wantProblem(422, "invalid", "no note", "step after")
	for _, place := range []string{"0", "-1", "5", "9223372036854775807", "99999999999999999999", "four"} {
		tb.removing(place).wantProblem(404, "not_found", "no step")
	}
	tb.removing("4?aside=1").wantProblem(404, "not_found", "private message")
	for _, aside := range []string{"", "0", "-1", "x"} {
		tb.removing("4?aside="+aside).wantProblem(422, "invalid", "aside")
	}
	for _, token := range []string{"", tb.tokens[2]} {
		request{method: "DELETE", path: tb.path + "/messages/4", token: token}.send(t).wantProblem(401, "unauthorized", "operator")
	}
	tb.view(spectator).has(`{"removals":"<none>","recent_messages":[{"text":"Hello."}]}`)
}

func TestAPrivateLineIsRemovedAloneAndUnknownToThoseWhoCouldNotHearIt(t *testing.T) {
	t.Parallel()
	tb := village(t, 1, 2, 3, 4, 5, 6, 7)
	seq := decode[struct{ Seq int }](tb.message(1, `{"text":"VILE plot"}`, "Idempotency-Key", "plot")).Seq
	tb.say(2, "Take the seer.")
	tb.say(2, "VILE reply")
	villager, wolf := tb.watch(5, true), tb.watch(2, true)
	before := everythingSeenBy(tb, 5)
	before["a spectator's"] = fmt.Sprint(everythingSeenBy(tb, spectator))

	tb.removing(seq).wantProblem(422, "invalid", "aside", "1 to 3")
	tb.removing(fmt.Sprint(seq, "?aside=4")).wantProblem(404, "not_found", "it has 3")
	tb.removing(fmt.Sprint(seq, "?aside=1")).want(204)
	wolf.until(`{"session":{"removals":1,"recent_messages":[{"removed":true},{"text":"Take the seer."},{"text":"VILE reply"}]}}`)
	tb.message(1, `{"text":"VILE plot"}`, "Idempotency-Key", "plot").has(`{"removed":true}`).hides("VILE")
	after := everythingSeenBy(tb, 5)
	after["a spectator's"] = fmt.Sprint(everythingSeenBy(tb, spectator))
	wantEqual(t, "what the others see", after, before)

	tb.play(1, targeting(3, ""))
	villager.next().has(`{"session":{"seq":%d,"removals":"<none>"}}`, seq)
	tb.removing(fmt.Sprint(seq, "?aside=3")).want(204)
	tb.wantGone("VILE", "Take the seer.", 1, 2)

	tb.playOut(passively)
	tb.wantGone("VILE", "Take the seer.", spectator, 5)
	tb.removing(fmt.Sprint(seq, "?aside=all")).want(204)
	tb.view(spectator).has(`{"removals":3}`)
	wantJSON(t, tb.steps(spectator)[seq-1]["asides"], `[{"removed":true},{"removed":true,"text":"<none>"},{"removed":true}]`)
}

func TestAWebhookAndAnMCPHostGetNoRemovedWords(t *testing.T) {
	t.Parallel()
	hook := newHooked(t)
	tb := invitedDuel(t, hook.agent)
	tb.say(1, "Good luck.")
	tb.removing(decode[struct{ Seq int }](tb.say(1, "VILE line")).Seq).want(204)
	tb.accept(hook.agent)
	hook.await("turn", tb, `{"recent_messages":[{"text":"Good luck."},{"removed":true,"text":"<none>"}]}`)
	mcpHost{t: t}.use("transcript", tb.mcpSeat(1).with(nil), "Good luck.", "removed by the operator").hides("VILE")
}
