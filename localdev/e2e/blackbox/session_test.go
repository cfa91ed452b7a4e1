package blackbox

import (
	"regexp"
	"testing"
)

const trio = `{"game":"lucky-hand","seats":[{"name":"Nova"},{"name":"Silas"},{"name":"Vera"}],
	"dice":{"h1/s1/d1":6,"h1/s1/d2":1,"h1/s1/d3":3}}`

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`)

func wantTimestamps(t *testing.T, values ...any) {
	t.Helper()
	for _, value := range values {
		if text, _ := value.(string); text == "" || timestamp.FindString(text) != text {
			t.Errorf("%v is not a time in UTC with milliseconds", value)
		}
	}
}

func TestASeatSeesTheWholePosition(t *testing.T) {
	t.Parallel()
	tb := create(t, trio)
	tb.play(2, check)
	tb.play(3, bet)
	view := tb.view(1).wantHeader("Content-Type", "application/json").has(`{
		"id":%q,"game":"lucky-hand","rules_version":1,"status":"active","ended_at":null,"seq":4,"turn":3,"moves":2,
		"seats":[{"seat":1,"name":"Nova","registered":false,"away":false,"score":null,"rank":null},{"seat":2},{"seat":3}],
		"you":1,"to_act":[1],"default_action":{"action":"fold"},
		"legal_actions":[{"action":"call","turn":3},{"action":"raise","turn":3},{"action":"fold","turn":3}],
		"state":{"hand":1,"phase":"bet1","button":1,"pot":5,"to_call":2,"last_hand":null,
			"players":[
				{"seat":1,"chips":19,"bet":0,"status":"in","dice":[6,1,3],"revealed":[]},
				{"seat":2,"chips":19,"bet":0,"status":"in","dice":[null,null,null],"revealed":[]},
				{"seat":3,"chips":17,"bet":2,"status":"in","dice":[null,null,null],"revealed":[]}],
			"hand_moves":[{"seat":2,"phase":"bet1","action":"check"},{"seat":3,"phase":"bet1","action":"bet"}]},
		"recent_messages":[],"options":{"chips":20,"hands":5},"turn_seconds":60,"talk":"public",
		"listed":true,"reveal_seed":true,"commitment":"…","seed":null,"dice":null,"seeded":true,"rated":false,
		"tokens":"<none>"}`, tb.id)
	fields := decode[object](view)
	wantTimestamps(t, fields["created_at"], fields["deadline"])
	wantMentions(t, view.session().Text, "Nova", "Silas", "Vera", "high dice", "pot", "19", "17", "call", "raise", "fold")
	tb.view(2).has(`{"you":2,"to_act":[1],"legal_actions":[],"default_action":null,"state":{"to_call":2}}`)
}

func TestASpectatorSeesNoDiceAndHasNoChoices(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	const unseated = `{"you":null,"legal_actions":[],"default_action":null,"text":"…",
		"state":{"to_call":0,"players":[{"dice":[null,null,null]},{"dice":[null,null,null]}]}}`
	tb.created.has(unseated)
	tb.play(2, bet)
	tb.view(spectator).has(unseated)
}

func TestAHandWonByFoldsShowsNothing(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.play(2, bet)
	tb.play(1, fold).has(`{"state":{"hand":2,"button":2,"hand_moves":[],
		"last_hand":{"hand":1,"pots":[{"amount":2,"winners":[2]}],"shown":[]}}}`)
}

func TestRepliesThatHoldSecretsAreNotCached(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	for _, r := range []reply{
		tb.created, tb.view(1), tb.get(1, "/steps"), tb.get(1, "/messages"), tb.say(1, "Hello."), tb.try(1, check), tb.play(2, check),
	} {
		r.wantHeader("Cache-Control", "no-store")
	}
}
