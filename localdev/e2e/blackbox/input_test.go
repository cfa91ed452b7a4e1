package blackbox

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestALooseRequestCreatesTheSameGame(t *testing.T) {
	t.Parallel()
	tb := create(t, `{"GAME":" Lucky-Hand ","Seats":[{"Name":"  Ada ","bot":null},{"BOT":" Caller "}],
		"Turn_Seconds":"600","options":{"Hands":2.0,"chips":null},"talk":null,"seed":null,"Dice":{"h1/s1/d1":"4","h1/s1/d2":5.0,"h1/s1/d3":6}}`)
	tb.view(1).has(`{"game":"lucky-hand","seats":[{"name":"Ada"},{"name":"caller"}],"turn_seconds":600,
		"options":{"hands":2,"chips":20},"talk":"public","state":{"players":[{"dice":[4,5,6]},{}]}}`)
}

func TestALooseMoveMeansTheSameAsTheCleanOne(t *testing.T) {
	t.Parallel()
	for _, move := range []string{
		`{"ACTION":" Bet ","Amount":"2","Turn":"1"}`,
		`{"action":"bet","amount":2.0,"turn":1.0}`,
		`{"action":"bet","amount":2,"die":null,"turn":null,"say":null,"to":null,"note":null,"fallback":null}`,
		`{"action":"bet","amount":2,"say":"","reasoning":"unseen","confidence":0.9,"plan":{"next":["unseen"]}}`,
	} {
		tb := duel(t, d12)
		tb.play(2, move).has(`{"state":{"pot":4},"recent_messages":[]}`)
		tb.get(2, "/steps").hides("unseen", "confidence")
	}
}

func TestAnArgumentThatTheActionDoesNotTakeIsDropped(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.play(2, `{"action":"bet","amount":2}`)
	tb.play(1, `{"action":"raise","amount":4}`)
	tb.play(2, `{"action":"call","amount":17,"die":2}`).has(`{"state":{"pot":10}}`)
	wantJSON(t, tb.steps(spectator, "move"), `[{},{},{"action":{"action":"call","die":"<none>"}}]`)
}

func TestABodyIsReadHoweverItIsLabelledOrEncoded(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	const body, step = `{"text":"Olé 🎲"}`, `{"seat":1,"text":"Olé 🎲"}`
	for _, encoded := range []string{"\ufeff" + body, "\r\n " + body + "\r\n", inUTF16(binary.LittleEndian, body), inUTF16(binary.BigEndian, body)} {
		tb.message(1, encoded).want(201).has(step)
	}
	for _, label := range []string{"", "application/x-www-form-urlencoded", "text/plain"} {
		tb.message(1, body, "Content-Type", label).want(201).has(step)
		post(t, "/api/sessions", "", duelBody(t), "Content-Type", label).want(201)
	}
	tb.posting(2, "/actions", check, "Content-Type", "application/x-www-form-urlencoded").send(t).want(200)
	tb.message(spectator, body, "Authorization", "bEARER "+tb.tokens[1]).want(201).has(step)
}

func TestMessageStandsForTextAndForSay(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.message(1, `{"Message":"One.","to":null}`).want(201)
	tb.play(2, `{"action":"check","message":"Two."}`).has(`{"recent_messages":[{"text":"One."},{"text":"Two."}]}`)
	tb.message(1, `{"text":"This.","message":"That."}`).wantProblem(422, "invalid", "message")
}

func TestAnAmbiguousMoveIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	lucky, noLimit := duel(t), duel(t, d12)
	lucky.try(2, `{"action":"bet","amount":3}`).wantProblem(422, "illegal_action", "2")
	lucky.play(2, bet)
	lucky.try(1, check).wantProblem(422, "illegal_action", "check", "call", "raise", "fold")
	lucky.try(1, `{"action":"raise","amount":2}`).wantProblem(422, "illegal_action", "4")
	lucky.play(1, call)
	for _, move := range []string{`{"action":"reroll"}`, `{"action":"reroll","die":0}`, `{"action":"reroll","die":4}`} {
		lucky.try(2, move).wantProblem(422, "illegal_action", "die")
	}
	for _, move := range []string{`{"action":"reroll","die":1.5}`, `{"action":"reroll","die":"abc"}`, `{"action":"reroll","die":true}`} {
		lucky.try(2, move).wantProblem(422, "invalid", "die")
	}
	noLimit.try(2, bet).wantProblem(422, "illegal_action", "amount")
	noLimit.try(2, `{"action":"bet","amount":0}`).wantProblem(422, "illegal_action", "99")
	noLimit.try(2, `{"action":"bet","amount":100}`).wantProblem(422, "illegal_action", "99")
	noLimit.try(2, `{"action":"bet","amount":1.5}`).wantProblem(422, "invalid", "amount")
	noLimit.try(2, `{"action":"check","turn":"abc"}`).wantProblem(422, "invalid", "turn")
	noLimit.try(2, `{}`).wantProblem(422, "invalid", "action")
	lucky.view(2).has(`{"moves":2}`)
	noLimit.view(2).has(`{"moves":0}`)
}

func TestABodyMustBeOneJSONObjectOfAtMost64KiB(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	for path, field := range map[string]string{"/api/sessions": "game", tb.path + "/actions": "action", tb.path + "/messages": "text"} {
		token := tb.tokens[2]
		if field == "game" {
			token = ""
		}
		for _, body := range []string{
			``, `null`, `[]`, `{"F":"check"`, `{"F":"check"} thanks`, `{"F":"check"}{"F":"fold"}`, "{\"F\":\"caf\xe9\"}",
		} {
			post(t, path, token, strings.ReplaceAll(body, "F", field)).wantProblem(400, "bad_json")
		}
		for _, again := range []string{field, strings.ToUpper(field)} {
			post(t, path, token, `{"`+field+`":"check","`+again+`":"fold"}`).wantProblem(400, "bad_json", field)
		}
		post(t, path, token, "{}"+strings.Repeat(" ", 64<<10-1)).wantProblem(413, "too_large")
	}
	post(t, "/api/sessions", "", `{"game":"lucky-hand","seats":[{"name":"A"},{"name":"B"}],"options":{"hands":1,"hands":2}}`).
		wantProblem(400, "bad_json", "hands")
	tb.view(2).has(`{"seq":2}`)
	tb.play(2, check+strings.Repeat(" ", 64<<10-len(check)))
}
