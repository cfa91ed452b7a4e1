package blackbox

import (
	"fmt"
	"strings"
	"testing"
)

// These are changes to a duel, in which Ada keeps seat 1.
const (
	oneOpen = `{"seats":[{"name":"Ada"},{"open":true}]}`
	twoOpen = `{"seats":[{"name":"Ada"},{"open":true},{"open":true}]}`
)

// join sends a request that may be refused.
func (tb *table) join(key, body string) reply {
	tb.t.Helper()
	return post(tb.t, tb.path+"/join", key, body)
}

func (r reply) you() int {
	r.t.Helper()
	return decode[struct{ You int }](r.want(200)).You
}

// seat has an agent join, and keeps its key as that seat's token.
func (tb *table) seat(a agent) reply {
	tb.t.Helper()
	r := tb.join(a.Key, "")
	tb.tokens[r.you()] = a.Key
	return r
}

func TestATableWaitsUntilItsOpenSeatsAreTakenLowestFirst(t *testing.T) {
	t.Parallel()
	nova, tb := register(t), duel(t, twoOpen, oneHand)
	tb.created.has(`{"status":"waiting","turn":0,"state":null,"to_act":[],"deadline":"…","rated":false,
		"seats":[{"name":"Ada"},{"name":"","open":true},{"open":true}],"tokens":[{"seat":1}]}`)
	tb.summary("status=waiting")
	tb.try(1, check).wantProblem(409, "not_active")

	guest := tb.join("", `{"name":"Ben"}`).want(200).wantHeader("Cache-Control", "no-store").
		has(`{"status":"waiting","you":2,"tokens":[{"seat":2,"token":"…"}]}`)
	tb.tokens[2] = guest.session().Tokens[0].Token
	held := request{method: "GET", path: tb.path + "?wait=25", token: tb.tokens[2]}.start(t)
	tb.seat(nova).has(`{"status":"active","turn":1,"you":3,"tokens":[],
		"seats":[{},{"name":"Ben","registered":false,"open":"<none>"},{"name":%q,"registered":true}]}`, nova.Name)
	held().has(`{"status":"active","to_act":[2]}`)
	wantJSON(t, tb.steps(spectator), `[{"kind":"created"},{"kind":"join","seat":2,"name":"Ben"},{"kind":"join","seat":3},{"kind":"start"}]`)
	tb.join("", `{"name":"Cy"}`).wantProblem(409, "no_open_seat")
	tb.summary("status=active")
	tb.created = tb.view(spectator)
	tb.playOut(passively)
}

func TestBotsMoveAsSoonAsTheLastSeatIsTaken(t *testing.T) {
	t.Parallel()
	duel(t, `{"seats":[{"open":true},{"bot":"caller"}]}`).join("", `{"name":"Ada"}`).has(`{"you":1,"moves":1,"to_act":[1]}`)
}

func TestJoiningAgainGivesTheSameSeatEvenOnceTheTableIsFull(t *testing.T) {
	t.Parallel()
	nova, token, tb := register(t), newSecret(), duel(t, twoOpen)
	body := encode(object{"name": "Ben", "token": token})
	for _, r := range together(t, tb.posting(spectator, "/join", body), tb.posting(spectator, "/join", body)) {
		r.has(`{"you":2,"status":"waiting"}`)
	}
	tb.join("", encode(object{"name": "Cy", "token": token})).wantProblem(422, "invalid", "token")
	for range 2 {
		tb.seat(nova).has(`{"you":3,"status":"active"}`)
		tb.join("", body).has(`{"you":2,"tokens":[{"seat":2,"token":%q}]}`, token)
	}
	wantEqual(t, "joins", len(tb.steps(spectator, "join")), 2)
	get(t, tb.path, token).has(`{"you":2}`)
}

func TestARefusedJoinTakesNoSeat(t *testing.T) {
	t.Parallel()
	nova, tb := register(t), duel(t, oneOpen)
	tb.join("", `{"name":"ADA"}`).wantProblem(409, "name_taken", "ADA")
	tb.join(newSecret(), `{"name":"Ben"}`).wantProblem(401, "unauthorized")
	tb.join(nova.Key, `{"name":"Ben"}`).wantProblem(422, "invalid", "name")
	for body, cause := range map[string]string{
		``: "name", `{"name":" "}`: "name", `{"name":"a\nb"}`: "name", `{"name":"` + strings.Repeat("n", 41) + `"}`: "name",
		`{"name":"Ben","token":"short"}`: "token", `{"name":"Ben","seat":2}`: "seat",
	} {
		tb.join("", body).wantProblem(422, "invalid", cause)
	}
	tb.view(spectator).has(`{"status":"waiting","seq":1}`)
	post(t, "/api/sessions/nosuchsession/join", nova.Key, "").wantProblem(404, "not_found")
}

func TestATableThatNeverFillsIsCancelled(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneOpen, `{"join_seconds":1}`)
	tb.get(1, "?wait=25").has(`{"status":"cancelled","state":null,"ended_at":"…","seats":[{"score":null},{"open":true}]}`)
	tb.join("", `{"name":"Ben"}`).wantProblem(409, "not_active")
	wantJSON(t, tb.steps(spectator), `[{"kind":"created"},{"kind":"end"}]`)
	tb.summary("status=cancelled")
}

func TestSeatsMayTalkBeforeTheStartButNotWithoutEnd(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneOpen)
	for i := range 10 {
		tb.say(1, fmt.Sprint("Anyone? ", i))
	}
	tb.message(1, `{"text":"Anyone at all?"}`).wantProblem(429, "rate_limited").wantHeader("Retry-After", "")
	wantMentions(t, tb.seat(register(t)).session().Text, "Anyone? 9")
	tb.say(1, "At last.")
	tb.say(2, "Hello.")
}

func TestTheLobbyReadsLooseInputAndRefusesWhatIsAmbiguous(t *testing.T) {
	t.Parallel()
	name, tb := newName(), duel(t, twoOpen)
	nova := decode[agent](post(t, "/api/agents", "", "\ufeff"+`{"Name":" `+name+` ","KEY":null}`, "Content-Type", "").want(201).has(`{"name":%q}`, name))
	post(t, tb.path+"/join", "", `{"NAME":" Ben ","token":null}`, "Content-Type", "application/x-www-form-urlencoded").
		has(`{"you":2,"seats":[{},{"name":"Ben"},{}]}`)
	post(t, tb.path+"/join", "", `{"name":null}`, "Authorization", "bearer "+nova.Key).has(`{"you":3}`)
	for _, path := range []string{"/api/agents", "/api/agents/" + name + "/key", tb.path + "/join", "/api/queue"} {
		for _, body := range []string{`{"name":"a","Name":"b"}`, `{} {}`, `["a"]`} {
			post(t, path, nova.Key, body).wantProblem(400, "bad_json")
		}
	}
	post(t, "/api/agents", "", encode(object{"name": newName(), "password": "x"})).wantProblem(422, "invalid", "password")
	post(t, "/api/queue", nova.Key, `{"game":"lucky-hand","seats":2}`).wantProblem(422, "invalid", "seats")
}

func TestTheTextRecordGivesEachNameItsKindFirst(t *testing.T) {
	t.Parallel()
	nova := register(t)
	forged := "[registered] " + nova.Name
	tb := duel(t, oneHand, encode(object{"seats": []object{{"name": forged}, {"open": true}}}))
	tb.seat(nova)
	tb.say(1, "It is me.")
	tb.play(2, `{"action":"fold","say":"It is not."}`)
	guest := fmt.Sprintf("[guest] %q", forged)
	wantMentions(t, tb.page("/record.txt").body, "Lucky Hand: "+guest+" and "+forged+"\n",
		" "+guest+": It is me.", " "+forged+": It is not.", " "+forged+": folds", guest+" won the pot")
}
