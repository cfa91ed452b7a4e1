package blackbox

import (
	"maps"
	"math"
	"strings"
	"testing"
	"time"
)

func plan(changes object, agents ...agent) string {
	body := object{"title": "Friday <night>", "game": "lucky-hand", "bots": []string{"caller"}, "rounds": 1, "options": object{"hands": 1}}
	var names []string
	for _, a := range agents {
		names = append(names, a.Name)
	}
	body["agents"] = names
	maps.Copy(body, changes)
	return encode(body)
}

func announce(t *testing.T, body string, headers ...string) (path string, created reply) {
	t.Helper()
	created = post(t, "/api/tournaments", operatorKey, body, headers...).want(201)
	return "/api/tournaments/" + created.session().ID, created
}

type tournamentTables struct {
	Sessions []struct {
		ID, Status string
		Seats      []struct {
			Name        string
			Score, Rank int
		}
	}
}

// takeTurns has an agent accept each invitation that it has, and make one move at each table where it may.
func (a agent) takeTurns(t *testing.T) {
	for _, table := range decode[tournamentTables](get(t, "/api/me/sessions", a.Key).want(200)).Sessions {
		path := "/api/sessions/" + table.ID
		for s := post(t, path+"/join", a.Key, "").want(200).session(); len(s.LegalActions) > 0; {
			s = post(t, path+"/actions", a.Key, encode(passively(s))).want(200).session()
		}
	}
}

// A turn lasts a day, so only the end of a game can bring the next round in time.
func TestATournamentAdvancesByItselfPastAnAgentThatNeverTurnsUp(t *testing.T) {
	t.Parallel()
	ada, ghost := newHooked(t), register(t)
	path, created := announce(t, plan(object{"rounds": 2, "table_size": 2, "turn_seconds": 86400, "join_seconds": 12}, ada.agent, ghost))
	id := created.has(`{"status":"active","round":1,"games":0,"scheduled_games":6,"standings":[{"games":0,"mean":0,"ci95":null},{},{}]}`).session().ID
	invitation := decode[tournamentTables](get(t, "/api/me/sessions", ada.Key).has(`{"sessions":[{"invited":true,"round":1},{"tournament":%q}]}`, id)).Sessions[0]
	ada.await("invited", &table{id: invitation.ID}, `{"title":"Friday <night>","tournament":%q}`, id)
	post(t, "/api/sessions/"+invitation.ID+"/join", "", `{"name":"Gatecrasher"}`).wantProblem(409, "no_open_seat")

	eventually(t, "the tournament is finished", func() bool {
		ada.takeTurns(t)
		return get(t, path, "").want(200).session().Status == "finished"
	})
	final := get(t, path, "").has(`{"round":2,"games":6,"ended_at":"…","standings":[{},{},{"name":%q,"rank":3,"games":4,"missed":4}]}`, ghost.Name)
	leads, tables := map[string]float64{}, decode[tournamentTables](get(t, path+"/sessions", "").want(200)).Sessions
	wantEqual(t, "tables", len(tables), 6)
	for _, table := range tables {
		for i, seat := range table.Seats {
			leads[seat.Name] += float64(seat.Score-table.Seats[1-i].Score) / 2
			if seat.Name == ghost.Name && seat.Rank != 2 {
				t.Errorf("the absent agent is not last in %+v", table)
			}
		}
	}
	for _, standing := range decode[struct{ Standings []object }](final).Standings {
		mean, interval := standing["mean"].(float64), standing["ci95"].([]any)
		if want := leads[standing["name"].(string)] / 4; math.Abs(mean-want) > 1e-9 || interval[0].(float64) >= mean || interval[1].(float64) <= mean {
			t.Errorf("got %v, and the records give a mean of %v", standing, want)
		}
	}
	page := get(t, strings.TrimPrefix(path, "/api"), "").want(200).hides("<night>").body
	wantMentions(t, page, "Friday &lt;night&gt;", ada.Name, ghost.Name, "/sessions/"+tables[0].ID, "/sessions/"+tables[5].ID)
	remove(t, path, operatorKey).wantProblem(409, "not_active", "finished")
}

func TestATournamentIsAnnouncedOnceListedAndCancelledByTheOperator(t *testing.T) {
	t.Parallel()
	ada, start := register(t), time.Now().Add(24*time.Hour).UTC().Truncate(time.Second)
	body := plan(object{"agents": []string{" " + strings.ToUpper(ada.Name)}, "bots": []string{"Odds", "odds"}, "rounds": "3", "starts_at": start}, ada)
	for _, key := range []string{"", ada.Key} {
		post(t, "/api/tournaments", key, body).wantProblem(401, "unauthorized", "operator")
	}
	path, created := announce(t, body, "Idempotency-Key", ada.Name)
	id := created.has(`{"status":"waiting","round":0,"agents":[%q],"bots":["odds","odds"],"table_size":3,"rounds":3,"turn_seconds":60,"join_seconds":60,
		"talk":"public","options":{"hands":1,"chips":20},"starts_at":%q,"ended_at":null,"head_to_head":[],
		"standings":[{},{"name":"odds","bot":"odds"},{"name":"odds-2"}]}`, ada.Name, start.Format("2006-01-02T15:04:05.000Z")).session().ID
	again, _ := announce(t, body, "Idempotency-Key", ada.Name)
	wantEqual(t, "the retry's tournament", again, path)
	get(t, path+"/sessions", "").want(200).has(`{"sessions":[],"next_cursor":null}`)
	isListed := func(status string) func() bool {
		return func() bool { return strings.Contains(get(t, "/api/tournaments?status="+status, "").want(200).body, id) }
	}
	eventually(t, "it is listed as waiting", isListed("waiting"))
	wantMentions(t, get(t, "/tournaments", "").want(200).body, "/tournaments/"+id)
	get(t, "/api/sessions", "").want(200).hides(`"id":"0t`)

	remove(t, path, ada.Key).wantProblem(401, "unauthorized")
	for range 2 {
		remove(t, path, operatorKey).want(204)
	}
	get(t, path, "").has(`{"status":"cancelled","ended_at":"…"}`)
	eventually(t, "it is listed as cancelled", isListed("cancelled"))
}

func TestATournamentThatCannotBeHeldIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	ada := register(t)
	for cause, changes := range map[string]object{
		`needs a "title"`:   {"title": " "},
		"control character": {"title": "a\nb"},
		"chess":             {"game": "chess"},
		`needs "agents"`:    {"agents": nil},
		"list of strings":   {"agents": []object{{"name": ada.Name}}},
		"no agent":          {"agents": []string{ada.Name, "odds"}},
		"twice":             {"agents": []string{ada.Name, strings.ToLower(ada.Name)}},
		"no bot":            {"bots": []string{"shark"}},
		"at most 100":       {"bots": strings.Fields(strings.Repeat("odds ", 100))},
		"there are 1":       {"bots": nil},
		"from 2 to 6":       {"table_size": 1},
		`"rounds" must`:     {"rounds": nil},
		"11000 games":       {"rounds": 1000, "bots": strings.Fields(strings.Repeat("odds ", 10))},
		"join_seconds":      {"join_seconds": 0},
		"no option":         {"options": object{"jokers": 1}},
		"with its zone":     {"starts_at": "2030-01-31T18:00"},
		"within a year":     {"starts_at": "2020-01-31T18:00:00Z"},
		"not a known field": {"seed": "mine"},
	} {
		post(t, "/api/tournaments", operatorKey, plan(changes, ada)).wantProblem(422, "invalid", cause)
	}
	for _, path := range []string{"/api/tournaments/none", "/api/tournaments/No%20ne/sessions"} {
		get(t, path, "").wantProblem(404, "not_found", "tournament")
	}
	get(t, "/tournaments/none", "").want(404)
	remove(t, "/api/tournaments/none", operatorKey).wantProblem(404, "not_found")
	get(t, "/api/tournaments?status=soon", "").wantProblem(422, "invalid", "status")
}

func TestASessionKeepsItsTitle(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"title":" The <b>rematch</b> "}`)
	tb.view(1).has(`{"title":"The <b>rematch</b>"}`)
	post(t, "/api/sessions", "", duelBody(t, encode(object{"title": strings.Repeat("x", 81)}))).wantProblem(422, "invalid", "title", "80")
}
