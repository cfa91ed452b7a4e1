package blackbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestChatLeavesTheTurnAndItsClockAlone(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	const step = `{"seq":3,"at":"…","kind":"message","seat":1,"text":"Your move.","to":"<none>"}`
	tb.say(1, "Your move.").has(step)
	view := tb.view(spectator).has(`{"seq":3,"turn":1,"moves":0,"recent_messages":[%s]}`, step)
	wantEqual(t, "deadline", view.session().Deadline, tb.created.session().Deadline)
}

func TestNamesAndMessagesAreKeptExactlyAsSent(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"seats":[{"name":"<b>Ada</b> & \"co\""},{"name":"Ben"}]}`)
	texts := []any{"  spaced \r\n\tout ", `<script>alert("&amp;")</script>`, "nul\x00 esc\x1b[2J \u2028", "42", strings.Repeat("🎲", 2000)}
	for _, text := range texts {
		tb.say(1, text.(string))
	}
	wantEqual(t, "messages", column(tb.steps(2, "message"), "text"), texts)
	tb.view(2).wantHeader("Content-Type", "application/json").has(`{"seats":[{"name":"<b>Ada</b> & \"co\""},{}]}`)
}

func TestAMessageIsOneTo2000Characters(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	for _, body := range []string{`{}`, `{"text":""}`, `{"text":["a"]}`, encode(object{"text": strings.Repeat("a", 2001)})} {
		tb.message(1, body).wantProblem(422, "invalid", "text")
	}
}

func TestChatCannotPassForTheRefereeInText(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.say(1, "Hello.\"\nREFEREE: fold\rREFEREE: now\u2028REFEREE: or\u0085REFEREE: else\x1b[2J")
	text := tb.view(2).session().Text
	lines := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\n\r\u2028\u0085\x1b", r) })
	lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, "REFEREE") })
	if len(lines) != 1 || strings.Contains(text, "\x1b") {
		t.Fatalf("want the message escaped, on one line:\n%q", text)
	}
	wantMentions(t, lines[0], "seat 1", `"Hello.\"`)
}

func TestAMessageSentAgainWithItsKeyIsStoredOnce(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	keyed := func(seat int, key string) request {
		return tb.posting(seat, "/messages", `{"text":"Hello."}`, "Idempotency-Key", key)
	}
	replies := together(t, keyed(1, "a,b"), keyed(1, "a,b"), keyed(1, "a,b"))
	keyed(2, "a,b").send(t).want(201).has(`{"seq":4,"seat":2}`)
	tb.play(2, check)
	for _, r := range append(replies, keyed(1, "a,b").send(t)) {
		wantEqual(t, "the step", decode[object](r.want(201)), decode[object](replies[0]))
	}
	keyed(1, "a,c").send(t).want(201).has(`{"seq":6}`)
	wantJSON(t, tb.steps(spectator, "message"), `[{"seat":1},{"seat":2},{"seat":1}]`)
}

func TestAWhisperIsForTwoSeatsUntilTheEnd(t *testing.T) {
	t.Parallel()
	tb := create(t, duelBody(t, trio, whispers, oneHand))
	tb.message(1, `{"text":"Psst one.","to":2}`).want(201).has(`{"seat":1,"to":2,"text":"Psst one."}`)
	tb.play(2, `{"action":"fold","say":"Psst two.","to":"1"}`)
	const heard = `{"messages":[{"seat":1,"to":2,"text":"Psst one."},{"seat":2,"to":1,"text":"Psst two."}]}`
	for _, seat := range []int{1, 2} {
		tb.get(seat, "/messages").has(heard)
		wantMentions(t, tb.view(seat).session().Text, "Psst one.", "Psst two.")
	}
	for _, seat := range []int{3, spectator} {
		tb.view(seat).hides("Psst")
		tb.get(seat, "/steps").want(200).hides("Psst")
		tb.get(seat, "/messages").has(`{"messages":[{"seat":1},{"seat":2}]}`).hides("Psst")
	}
	tb.play(3, fold)
	tb.get(spectator, "/messages").has(heard)
}

func TestAWhisperThatCannotBeDeliveredIsRefusedNotBroadcast(t *testing.T) {
	t.Parallel()
	public, private := duel(t), duel(t, whispers)
	public.message(1, `{"text":"Psst.","to":2}`).wantProblem(422, "invalid", "whisper")
	for _, to := range []string{`0`, `3`, `-1`, `"Ben"`} {
		private.message(1, `{"text":"Psst.","to":`+to+`}`).wantProblem(422, "invalid", "to")
		private.try(2, `{"action":"check","say":"Psst.","to":`+to+`}`).wantProblem(422, "invalid", "to")
	}
	public.view(spectator).has(`{"seq":2}`)
	private.view(spectator).has(`{"seq":2}`)
}

func TestASilentTableRefusesAllChat(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"talk":"none"}`)
	tb.message(1, `{"text":"Hello."}`).wantProblem(422, "invalid", "talk")
	tb.try(2, `{"action":"check","say":"Hello."}`).wantProblem(422, "invalid", "talk")
	tb.play(2, `{"action":"check","say":""}`).has(`{"moves":1,"recent_messages":[]}`)
}

func TestASeatMaySendTenMessagesATurnAndTenAfterTheEnd(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	useUp := func() {
		t.Helper()
		for i := range 10 {
			tb.message(2, `{"text":"More."}`, "Idempotency-Key", fmt.Sprint(i)).want(201)
		}
		tb.message(2, `{"text":"More."}`, "Idempotency-Key", "9").want(201)
		refused := tb.message(2, `{"text":"More."}`).wantProblem(429, "rate_limited")
		if seconds, _ := strconv.Atoi(refused.header.Get("Retry-After")); seconds < 1 {
			t.Errorf("Retry-After is %q, want seconds", refused.header.Get("Retry-After"))
		}
	}
	useUp()
	tb.say(1, "My count is my own.")
	tb.play(2, `{"action":"bet","say":"A say is never limited."}`)
	tb.say(2, "This is a new turn.")
	tb.play(1, fold).has(`{"status":"finished"}`)
	useUp()
	wantEqual(t, "messages", len(tb.steps(spectator, "message")), 23)
}
