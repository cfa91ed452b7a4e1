package blackbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAMoveSentAgainWithItsTurnIsPlayedOnce(t *testing.T) {
	t.Parallel()
	tb := duel(t, d12)
	const move = `{"action":"bet","amount":5,"turn":1,"say":"Five."}`
	first := tb.play(2, move).session()
	tb.play(2, move).has(`{"you":2,"moves":1,"seq":%d}`, first.Seq)
	tb.try(2, `{"action":"bet","amount":6,"turn":1}`).wantProblem(409, "stale_turn")
	tb.try(1, move).wantProblem(409, "stale_turn")
	tb.try(2, `{"action":"bet","amount":5}`).wantProblem(409, "not_your_turn")

	tb.play(1, `{"action":"raise","amount":10}`)
	tb.play(2, move).has(`{"moves":2,"to_act":[2],"recent_messages":[{"text":"Five."}]}`)
	tb.play(2, call)
	tb.try(2, move).wantProblem(409, "stale_turn")
}

func TestTheLastMoveOfAGameCanBeSentAgain(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	const move = `{"action":"fold","turn":1}`
	end := tb.play(2, move).session()
	tb.play(2, move).has(`{"status":"finished","moves":1,"seq":%d}`, end.Seq)
	tb.try(2, fold).wantProblem(409, "not_active")
}

func TestAMoveComesBeforeItsSayAndBothBeforeWhatFollows(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	tb.play(2, `{"action":"fold","say":"Not today.","fallback":true}`)
	wantJSON(t, tb.steps(spectator), `[{"kind":"created"},{"kind":"start"},
		{"kind":"move","seat":2,"action":{"action":"fold"},"timeout":false,"fallback":true},
		{"kind":"message","seat":2,"text":"Not today."},
		{"kind":"hand","hand":1,"pots":[{"amount":2,"winners":[1]}],"shown":[],"chips":[21,19]},{"kind":"end"}]`)
}

func TestANoteIsItsWritersAloneUntilTheEnd(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	tb.play(2, `{"action":"bet","note":"Bluffing."}`)
	wantJSON(t, tb.steps(2, "move"), `[{"note":"Bluffing."}]`)
	for _, seat := range []int{1, spectator} {
		tb.view(seat).hides("Bluffing")
		tb.get(seat, "/steps").want(200).hides("Bluffing")
	}
	tb.play(1, fold)
	wantJSON(t, tb.steps(spectator, "move"), `[{"note":"Bluffing."},{"note":"<none>"}]`)
}

func TestAMoveIsStoredWithItsSayAndNoteOrNotAtAll(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	longest := strings.Repeat("🎲", 2000)
	for _, field := range []string{"say", "note"} {
		tb.try(2, encode(object{"action": "check", field: longest + "!"})).wantProblem(422, "invalid", field)
	}
	tb.play(2, encode(object{"action": "check", "say": longest, "note": longest})).has(`{"moves":1}`)
	wantJSON(t, tb.steps(2, "move", "message"), `[{"note":%q},{"text":%[1]q}]`, longest)
}

func TestOneMoveSentManyTimesAmidChatIsPlayedOnceAndNoChatIsLost(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	var requests []request
	lines := []string{"With the move."}
	for i := range 10 {
		lines = append(lines, fmt.Sprintf("Line %d.", i))
		requests = append(requests,
			tb.posting(2, "/actions", `{"action":"bet","turn":1,"say":"With the move."}`),
			tb.posting(1+i%2, "/messages", encode(object{"text": lines[i+1]})))
	}
	for i, r := range together(t, requests...) {
		r.want(200 + i%2)
	}
	var stored []string
	for _, step := range tb.steps(spectator, "message") {
		stored = append(stored, step["text"].(string))
	}
	wantEqual(t, "chat", slices.Sorted(slices.Values(stored)), slices.Sorted(slices.Values(lines)))
	tb.view(1).has(`{"moves":1,"turn":2,"state":{"pot":4}}`)
	wantNoGaps(t, tb.steps(spectator), 14)
}

func TestOfRivalMovesForOneTurnOnlyOneIsPlayed(t *testing.T) {
	t.Parallel()
	tb := duel(t, d12)
	var requests []request
	for amount := 1; amount <= 6; amount++ {
		requests = append(requests, tb.posting(2, "/actions", fmt.Sprintf(`{"action":"bet","amount":%d,"turn":1}`, amount)))
	}
	var accepted []string
	for i, r := range together(t, requests...) {
		if r.status == 200 {
			accepted = append(accepted, fmt.Sprintf(`{"action":{"amount":%d}}`, i+1))
		} else {
			r.wantProblem(409, "stale_turn")
		}
	}
	wantEqual(t, "moves accepted", len(accepted), 1)
	wantJSON(t, tb.steps(spectator, "move"), "[%s]", strings.Join(accepted, ","))
}

func TestPicksThatArriveTogetherAreAllStored(t *testing.T) {
	t.Parallel()
	tb := duel(t, d12)
	tb.checkRound()
	for _, r := range together(t,
		tb.posting(1, "/actions", `{"action":"reveal","die":3}`),
		tb.posting(2, "/actions", `{"action":"reveal","die":2}`)) {
		r.want(200)
	}
	wantJSON(t, tb.steps(spectator, "revealed"), `[{"picks":[{"seat":1,"die":3},{"seat":2,"die":2}]}]`)
}
