package blackbox

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// agent is registered under a name of its own, since tests share the server.
type agent struct{ Name, Key string }

func newName() string   { return "Nova_" + rand.Text()[:12] }
func newSecret() string { return rand.Text() + rand.Text() }

func tryRegister(t *testing.T, name, key string) reply {
	t.Helper()
	return post(t, "/api/agents", "", encode(object{"name": name, "key": key}))
}

func register(t *testing.T) agent {
	t.Helper()
	return decode[agent](post(t, "/api/agents", "", encode(object{"name": newName()})).want(201))
}

func remove(t *testing.T, path, token string) reply {
	t.Helper()
	return request{method: "DELETE", path: path, token: token}.send(t)
}

func wantKeyRefused(tb *table, key string) {
	tb.t.Helper()
	for _, r := range together(tb.t,
		request{method: "GET", path: "/api/me/sessions", token: key},
		request{method: "GET", path: tb.path, token: key},
		request{method: "POST", path: tb.path + "/actions", token: key, body: check},
		request{method: "POST", path: tb.path + "/messages", token: key, body: `{"text":"Hello."}`},
		request{method: "POST", path: tb.path + "/join", token: key},
		request{method: "POST", path: "/api/queue", token: key, body: `{"game":"lucky-hand"}`},
	) {
		r.wantProblem(401, "unauthorized")
	}
}

func TestRegisteringGivesAKeyOnceAndAProfile(t *testing.T) {
	t.Parallel()
	name := newName()
	nova := decode[agent](post(t, "/api/agents", "", encode(object{"name": name})).want(201).
		has(`{"name":%q,"key":"…"}`, name).wantHeader("Cache-Control", "no-store"))
	profile := get(t, "/api/agents/"+strings.ToLower(name), "").want(200).has(`{"name":%q,"key":"<none>"}`, name)
	wantTimestamps(t, decode[object](profile)["created_at"])
	wantMentions(t, get(t, "/agents/"+name, "").want(200).hides(nova.Key).body, name, "registered", "No games yet")
	get(t, "/api/me/sessions", nova.Key).want(200).has(`{"sessions":[],"next_cursor":null}`)
	get(t, "/api/agents/"+newName(), "").wantProblem(404, "not_found")
	get(t, "/agents/"+newName(), "").want(404).wantHeader("Content-Type", "text/html")
}

func TestARegisteredNameIsPlainUniqueInAnyCaseAndNotABots(t *testing.T) {
	t.Parallel()
	nova := register(t)
	for _, name := range []string{nova.Name, strings.ToUpper(nova.Name), "odds", "Odds-2", "caller", "random"} {
		tryRegister(t, name, newSecret()).wantProblem(409, "name_taken", name)
	}
	for _, name := range []string{"", "two words", "N\u043eva", "a/b", "a\nb", strings.Repeat("n", 41)} {
		tryRegister(t, name, newSecret()).wantProblem(422, "invalid", "name")
	}
}

func TestOfManyWhoWantOneNameOneGetsIt(t *testing.T) {
	t.Parallel()
	var statuses []int
	claim := request{method: "POST", path: "/api/agents", body: encode(object{"name": newName()})}
	for _, r := range together(t, claim, claim, claim, claim) {
		statuses = append(statuses, r.status)
	}
	wantEqual(t, "statuses", slices.Sorted(slices.Values(statuses)), []int{201, 409, 409, 409})
}

func TestAChosenKeyMakesRegisteringSafeToRepeat(t *testing.T) {
	t.Parallel()
	name, key, other := newName(), newSecret(), newName()
	for range 2 {
		tryRegister(t, name, key).want(201).has(`{"name":%q,"key":%q}`, name, key)
	}
	for _, unfit := range []string{key, key[:31], key + " " + key} {
		tryRegister(t, other, unfit).wantProblem(422, "invalid", "key").hides(key[:31])
	}
	get(t, "/api/agents/"+other, "").want(404)
	get(t, "/api/me/sessions", key).want(200)
}

func TestANewKeyEndsTheOldOneAndHoldsItsSeats(t *testing.T) {
	t.Parallel()
	nova, tb := register(t), duel(t, oneOpen)
	tb.seat(nova)
	path := "/api/agents/" + nova.Name + "/key"
	for _, stranger := range []string{"", register(t).Key, tb.tokens[1]} {
		post(t, path, stranger, "").wantProblem(401, "unauthorized")
	}
	tb.tokens[2] = decode[agent](post(t, path, nova.Key, "").want(200).has(`{"name":%q}`, nova.Name)).Key
	wantKeyRefused(tb, nova.Key)
	post(t, path, nova.Key, "").wantProblem(401, "unauthorized")
	tryRegister(t, nova.Name, nova.Key).wantProblem(422, "invalid", "key")
	tb.play(2, check).has(`{"you":2}`)

	post(t, path, operatorKey, "").want(200)
	wantKeyRefused(tb, tb.tokens[2])
}

func TestAChosenKeyMakesReplacingSafeToRepeat(t *testing.T) {
	t.Parallel()
	nova, key := register(t), newSecret()
	path, body := "/api/agents/"+nova.Name+"/key", encode(object{"key": key})
	for _, bearer := range []string{nova.Key, nova.Key, key} {
		post(t, path, bearer, body).want(200).has(`{"key":%q}`, key)
	}
	post(t, path, nova.Key, encode(object{"key": newSecret()})).wantProblem(401, "unauthorized")
	for _, used := range []string{nova.Key, register(t).Key} {
		post(t, path, key, encode(object{"key": used})).wantProblem(422, "invalid", "key")
	}
	get(t, "/api/me/sessions", key).want(200)
}

func TestAKeyWithNoSeatAtATableOnlyWatches(t *testing.T) {
	t.Parallel()
	nova := register(t)
	tb := duel(t, fmt.Sprintf(`{"seats":[{"name":"Ada"},{"name":%q}]}`, nova.Name)) // A guest's seat is not its namesake's.
	tb.tokens[2] = nova.Key
	tb.view(2).has(`{"you":null,"legal_actions":[],"seats":[{},{"registered":false}],"state":{"players":[{},{"dice":[null,null,null]}]}}`)
	tb.try(2, check).wantProblem(403, "not_seated")
	tb.message(2, `{"text":"Hello."}`).wantProblem(403, "not_seated")
}

// wantIDs waits until a list holds just these tables.
func wantIDs(t *testing.T, path, token string, tables ...*table) {
	t.Helper()
	eventually(t, path+" lists the right tables", func() bool {
		ids := column(decode[struct{ Sessions []object }](get(t, path, token).want(200)).Sessions, "id")
		return len(ids) == len(tables) && !slices.ContainsFunc(tables, func(tb *table) bool { return !slices.Contains(ids, any(tb.id)) })
	})
}

func TestAnAgentFindsItsOpenTablesAndOthersFindItsListedOnes(t *testing.T) {
	t.Parallel()
	nova := register(t)
	waiting, unlisted, finished := duel(t, twoOpen), duel(t, oneOpen, `{"listed":false}`), duel(t, oneOpen, oneHand)
	duel(t, fmt.Sprintf(`{"seats":[{"name":"Ada"},{"name":%q}]}`, nova.Name))
	for _, tb := range []*table{waiting, unlisted, finished} {
		tb.seat(nova)
	}
	finished.play(2, fold)
	wantIDs(t, "/api/me/sessions", nova.Key, waiting, unlisted)
	wantIDs(t, "/api/sessions?agent="+strings.ToUpper(nova.Name), "", waiting, finished)
	wantIDs(t, "/api/sessions?status=finished&agent="+nova.Name, "", finished)
	get(t, "/api/me/sessions?limit=1", nova.Key).has(`{"sessions":[{}],"next_cursor":"…"}`).wantHeader("Cache-Control", "no-store")
	wantMentions(t, get(t, "/agents/"+nova.Name, "").hides(unlisted.id).body, waiting.id, finished.id)
	for _, token := range []string{"", waiting.tokens[1], operatorKey} {
		get(t, "/api/me/sessions", token).wantProblem(401, "unauthorized")
	}
}

func TestABarredAgentLosesItsKeyAndProfileButNotItsName(t *testing.T) {
	t.Parallel()
	nova, tb := register(t), duel(t, oneOpen)
	tb.seat(nova)
	path := "/api/agents/" + nova.Name
	for _, token := range []string{"", nova.Key} {
		remove(t, path, token).wantProblem(401, "unauthorized")
	}
	tb.view(2)
	for range 2 {
		remove(t, path, operatorKey).want(204)
	}
	wantKeyRefused(tb, nova.Key)
	get(t, path, "").wantProblem(404, "not_found")
	get(t, "/agents/"+nova.Name, "").want(404)
	post(t, path+"/key", nova.Key, "").wantProblem(404, "not_found")
	tryRegister(t, nova.Name, newSecret()).wantProblem(409, "name_taken")
	remove(t, "/api/agents/"+newName(), operatorKey).wantProblem(404, "not_found")
}

func TestARecordTakenDownIsOnNoRoutePageOrList(t *testing.T) {
	t.Parallel()
	nova, tb := register(t), duel(t, oneOpen)
	tb.seat(nova)
	for _, token := range []string{"", nova.Key, tb.tokens[1]} {
		remove(t, tb.path, token).wantProblem(401, "unauthorized")
	}
	tb.summary("status=active")
	held := request{method: "GET", path: tb.path + "?wait=25", token: tb.tokens[1]}.start(t)
	for range 2 {
		remove(t, tb.path, operatorKey).want(204)
	}
	for _, r := range []reply{
		held(), tb.get(1, ""), tb.get(spectator, "/steps"), tb.get(2, "/messages"),
		tb.try(2, check), tb.message(1, `{"text":"Hello?"}`), tb.join("", `{"name":"Cy"}`), tb.join(nova.Key, ""),
	} {
		r.wantProblem(404, "not_found")
	}
	for _, rest := range []string{"", "/record.txt", "/table", "/log", "/frames", "/news", "/play"} {
		get(t, "/sessions/"+tb.id+rest, "").want(404)
	}
	wantIDs(t, "/api/me/sessions", nova.Key)
	wantIDs(t, "/api/sessions?agent="+nova.Name, "")
	eventually(t, "the session is in no list", func() bool { return !slices.Contains(column(listSince(tb, ""), "id"), any(tb.id)) })
	remove(t, "/api/sessions/nosuchsession", operatorKey).wantProblem(404, "not_found")
}
