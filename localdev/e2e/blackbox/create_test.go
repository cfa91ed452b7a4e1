package blackbox

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestOnlyNamedSeatsGetTokensAndBotsAreNamedAfterTheirKind(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"seats":[{"bot":"odds"},{"name":"Ada"},{"bot":"odds"},{"bot":"caller","name":"Cal"},{"name":"Ben"}]}`)
	tb.created.has(`{"status":"active","seeded":false,"tokens":[{"seat":2,"token":"…"},{"seat":5,"token":"…"}],
		"seats":[{"name":"odds","bot":"odds"},{"name":"Ada","bot":"<none>"},{"name":"odds-2","bot":"odds"},
			{"name":"Cal","bot":"caller"},{"name":"Ben"}]}`)
	wantEqual(t, "the id in a URL", url.QueryEscape(tb.id), tb.id)
	tb.view(2).has(`{"you":2}`).hides(tb.tokens[2], tb.tokens[5])
	tb.view(5).has(`{"you":5}`)
	tb.get(2, "/steps").want(200).hides(tb.tokens[2], tb.tokens[5])
}

func TestValuesAtTheirLimitsAreAccepted(t *testing.T) {
	t.Parallel()
	name := strings.Repeat("é", 40)
	const limits = `{"turn_seconds":604800,"options":{"hands":200,"chips":1000000,"ante":1000000}}`
	duel(t, d12, limits, encode(object{
		"join_seconds": 604800, "seed": strings.Repeat("é", 256), "seats": []object{{"name": name}, {"name": "B"}},
	})).created.has(`{"turn_seconds":604800,"options":{"hands":200,"chips":1000000,"ante":1000000},"seats":[{"name":%q},{}]}`, name)
	duel(t, fixedRolls(500)).created.has(`{"seeded":true}`)
}

func fixedRolls(count int) string {
	dice := object{}
	for i := range count {
		dice[fmt.Sprintf("h%d/s1/d%d", 1+i/3, 1+i%3)] = 1
	}
	return encode(object{"dice": dice, "options": object{"hands": 200}})
}

func TestARefusalToCreateNamesItsCause(t *testing.T) {
	t.Parallel()
	for _, refused := range []struct{ change, cause string }{
		{`{"game":"chess"}`, "chess"},
		{`{"game":null}`, "game"},
		{`{"turn_secs":5}`, "turn_secs"},
		{`{"options":{"blinds":2}}`, "blinds"},
		{`{"options":{"ante":2}}`, "ante"},
		{`{"options":{"hands":0}}`, "hands"},
		{`{"options":{"hands":201}}`, "hands"},
		{`{"options":{"hands":1.5}}`, "hands"},
		{`{"options":{"chips":-1}}`, "chips"},
		{`{"options":{"chips":1000001}}`, "chips"},
		{`{"game":"d12-poker","options":{"ante":1000001}}`, "ante"},
		{`{"turn_seconds":0}`, "turn_seconds"},
		{`{"turn_seconds":604801}`, "turn_seconds"},
		{`{"turn_seconds":"soon"}`, "turn_seconds"},
		{`{"join_seconds":0}`, "join_seconds"},
		{`{"talk":"loud"}`, "talk"},
		{`{"listed":"maybe"}`, "listed"},
		{`{"seed":""}`, "seed"},
		{encode(object{"seed": strings.Repeat("s", 257)}), "seed"},
		{`{"dice":{"h1/s1/d4":1}}`, "h1/s1/d4"},
		{`{"dice":{"h1/s3/d1":1}}`, "h1/s3/d1"},
		{`{"dice":{"h6/s1/d1":1}}`, "h6/s1/d1"},
		{`{"dice":{"h01/s1/d1":1}}`, "h01/s1/d1"},
		{`{"dice":{"open/r1/s1":1}}`, "open/r1/s1"},
		{`{"dice":{"h1/s1/d1":7}}`, "h1/s1/d1"},
		{`{"dice":{"h1/s1/d1":0}}`, "h1/s1/d1"},
		{`{"game":"d12-poker","dice":{"h1/s1/reroll":1}}`, "h1/s1/reroll"},
		{fixedRolls(501), "500"},
		{`{"seats":null}`, "seats"},
		{`{"seats":[{"name":"Ada"}]}`, "seats"},
		{`{"seats":[` + strings.Repeat(`{"bot":"odds"},`, 6) + `{"bot":"odds"}]}`, "seats"},
		{`{"seats":[{"name":"Ada"},{"bot":"shark"}]}`, "shark"},
		{`{"seats":[{"name":"Ada"},{"name":"Ben","colour":"red"}]}`, "colour"},
		{`{"seats":[{"name":"Ada"},{"name":" ADA "}]}`, "Ada"},
		{`{"seats":[{"name":"Ada"},{}]}`, "name"},
		{`{"seats":[{"name":"Ada"},{"name":"  "}]}`, "name"},
		{`{"seats":[{"name":"Ada"},{"name":"B\nen"}]}`, "name"},
		{`{"seats":[{"name":"Ada"},{"name":"` + strings.Repeat("n", 41) + `"}]}`, "name"},
	} {
		post(t, "/api/sessions", "", duelBody(t, refused.change)).wantProblem(422, "invalid", refused.cause)
	}
}

func TestAChosenTokenMakesCreatingSafeToRepeat(t *testing.T) {
	t.Parallel()
	create := func(token string, seats ...object) string {
		return encode(object{"game": "lucky-hand", "seats": seats, "token": token})
	}
	token, ada, bot := newSecret(), object{"name": "Ada"}, object{"bot": "caller"}
	ids := make([]string, 4)
	var racers sync.WaitGroup
	for i := range ids {
		racers.Go(func() {
			reply := post(t, "/api/sessions", "", create(token, bot, ada)).want(201).has(`{"you":null,"tokens":[{"seat":2,"token":%q}]}`, token)
			ids[i] = decode[struct{ ID string }](reply).ID
		})
	}
	racers.Wait()
	if len(slices.Compact(slices.Clone(ids))) != 1 {
		t.Errorf("one token started the sessions %q", ids)
	}
	post(t, "/api/sessions", "", create(token, ada, bot)).want(201).has(`{"id":%q,"tokens":[{"seat":2}]}`, ids[0])
	get(t, "/api/sessions/"+ids[0], token).want(200).has(`{"you":2}`).hides(token)

	for _, unfit := range []string{
		create(token[:31], ada, bot), create(register(t).Key, ada, bot), create(newSecret(), bot, bot), create(newSecret(), ada, object{"name": "Bo"}),
	} {
		post(t, "/api/sessions", "", unfit).wantProblem(422, "invalid", "token")
	}
}
