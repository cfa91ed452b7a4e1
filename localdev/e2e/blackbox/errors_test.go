package blackbox

import (
	"strings"
	"testing"
)

func TestAWrongTokenIsNeverASpectator(t *testing.T) {
	t.Parallel()
	tb, other := duel(t), duel(t)
	for _, token := range []string{"nonsense", other.tokens[2], tb.tokens[2] + "x"} {
		for _, rest := range []string{"", "/steps", "/messages"} {
			get(t, tb.path+rest, token).wantProblem(401, "unauthorized").hides(token)
		}
		post(t, tb.path+"/actions", token, check).wantProblem(401, "unauthorized")
		post(t, tb.path+"/messages", token, `{"text":"Hello."}`).wantProblem(401, "unauthorized")
	}
	request{method: "GET", path: tb.path, headers: []string{"Authorization", "Basic QWRhOg=="}}.send(t).wantProblem(401, "unauthorized")
}

func TestMovingAndTalkingNeedAToken(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.try(spectator, check).wantProblem(401, "unauthorized")
	tb.message(spectator, `{"text":"Hello."}`).wantProblem(401, "unauthorized")
}

func TestTheOperatorWatchesButHasNoSeat(t *testing.T) {
	t.Parallel()
	if operatorKey == "" {
		t.Fatal("set PARLOR_TEST_OPERATOR_KEY along with PARLOR_TEST_URL")
	}
	tb := tableOf(post(t, "/api/sessions", operatorKey, duelBody(t)))
	get(t, tb.path, operatorKey).want(200).has(`{"you":null,"state":{"players":[{"dice":[null,null,null]},{"dice":[null,null,null]}]}}`)
	post(t, tb.path+"/actions", operatorKey, check).wantProblem(403, "not_seated")
	post(t, tb.path+"/messages", operatorKey, `{"text":"Hello."}`).wantProblem(403, "not_seated")
}

func TestWhatDoesNotExistIsNotFound(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	missing := "/api/sessions/" + strings.Repeat("a", len(tb.id))
	for _, path := range []string{missing, missing + "/steps", missing + "/messages", "/api/sessions/100%25", "/api/games/chess", "/api/nothing"} {
		get(t, path, "").wantProblem(404, "not_found")
	}
	post(t, missing+"/actions", tb.tokens[2], check).wantProblem(404, "not_found")
	post(t, missing+"/messages", tb.tokens[2], `{"text":"Hello."}`).wantProblem(404, "not_found")
}

func TestAWrongMethodIsAProblemToo(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.get(2, "/actions").wantProblem(405, "method_not_allowed")
	request{method: "PUT", path: "/api/sessions", body: "{}"}.send(t).wantProblem(405, "method_not_allowed")
}

func TestABadQueryParameterIsNamed(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	for path, cause := range map[string]string{
		tb.path + "?wait=soon":          "wait",
		tb.path + "?wait=-1":            "wait",
		tb.path + "?wait=1&after=x":     "after",
		tb.path + "/steps?after=-1":     "after",
		tb.path + "/messages?limit=all": "limit",
		"/api/sessions?limit=-1":        "limit",
		"/api/sessions?status=over":     "status",
		"/api/sessions?game=chess":      "chess",
		"/api/sessions?cursor=%21":      "cursor",
	} {
		get(t, path, "").wantProblem(422, "invalid", cause)
	}
	tb.posting(2, "/actions?wait=soon", check).send(t).wantProblem(422, "invalid", "wait")
	tb.view(2).has(`{"moves":0}`)
}

func TestConflictsAreTestedInOrderAndBeforeTheRules(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	tb.try(2, `{"action":"dance","turn":1}`).wantProblem(422, "illegal_action", "dance")
	tb.try(1, `{"action":"dance","turn":1}`).wantProblem(409, "not_your_turn")
	tb.try(1, `{"action":"dance","turn":9}`).wantProblem(409, "stale_turn")
	tb.play(2, fold)
	tb.try(1, `{"action":"dance","turn":9}`).wantProblem(409, "not_active").has(`{"legal_actions":[]}`)
}

func TestARefusedMoveListsTheChoicesAndChangesNothing(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.play(2, bet)
	before := tb.view(1).session()
	const choices = `{"turn":2,"legal_actions":[{"action":"call","turn":2},{"action":"raise","turn":2},{"action":"fold","turn":2}]}`
	tb.try(1, `{"action":"check","say":"Lost.","note":"Lost."}`).wantProblem(422, "illegal_action").has(choices)
	tb.try(1, `{"action":"call","turn":1}`).wantProblem(409, "stale_turn").has(choices)
	tb.try(1, `{"action":"call","turn":0}`).wantProblem(409, "stale_turn").has(choices)
	tb.try(1, `{"action":"call","turn":1.5}`).wantProblem(422, "invalid", "turn").has(choices)
	tb.try(1, `{"say":"Lost."}`).wantProblem(422, "invalid", "action").has(choices)
	tb.try(1, `{"action":"call","say":"Lost.","to":2}`).wantProblem(422, "invalid", "to").has(choices)
	tb.try(2, call).wantProblem(409, "not_your_turn").has(`{"turn":2,"legal_actions":[]}`)
	after := tb.view(1).session()
	wantEqual(t, "seq", after.Seq, before.Seq)
	wantEqual(t, "deadline", after.Deadline, before.Deadline)
}
