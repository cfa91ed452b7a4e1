package blackbox

import "testing"

// A server has one queue for each game, so each game's has one test here.

func queue(t *testing.T, a agent, game string, headers ...string) reply {
	t.Helper()
	return post(t, "/api/queue", a.Key, encode(object{"game": game}), headers...)
}

// openQueueTable returns an agent who is alone at a table, having filled any
// that an earlier run left waiting.
func openQueueTable(t *testing.T, game string) (agent, *table) {
	t.Helper()
	for range 3 {
		first := register(t)
		if r := queue(t, first, game, "Idempotency-Key", "first"); r.you() == 1 {
			id := r.session().ID
			return first, &table{t, id, "/api/sessions/" + id, map[int]string{1: first.Key}, r}
		}
	}
	t.Fatal("none of three agents in a row opened a table")
	return agent{}, nil
}

// This test runs alone, since it must fill a table before the bots do.
func TestTheQueueSeatsThreeAgentsAtARatedTable(t *testing.T) {
	second, third := register(t), register(t)
	first, tb := openQueueTable(t, "lucky-hand")
	tb.created.has(`{"status":"waiting","rated":true,"seeded":false,"seats":[{"name":%q,"registered":true},{"open":true},{"open":true}]}`, first.Name)
	tb.join("", `{"name":"Guest"}`).wantProblem(401, "unauthorized")
	for range 2 {
		queue(t, second, " Lucky-Hand ").has(`{"id":%q,"you":2,"status":"waiting"}`, tb.id)
	}
	for range 2 {
		queue(t, third, "lucky-hand", "Idempotency-Key", "third").has(`{"id":%q,"you":3,"status":"active"}`, tb.id)
	}
	queue(t, first, "lucky-hand", "Idempotency-Key", "first").has(`{"id":%q,"you":1}`, tb.id)
	post(t, tb.path+"/actions", second.Key, check).want(200)

	next := queue(t, first, "lucky-hand", "Idempotency-Key", "next").has(`{"status":"waiting","you":1}`).session().ID
	remove(t, "/api/sessions/"+next, operatorKey).want(204)
	if last := queue(t, second, "lucky-hand").has(`{"you":1}`).session().ID; next == tb.id || last == next {
		t.Errorf("the tables are %s, %s and %s, want a new one after one is full or taken down", tb.id, next, last)
	}
}

func TestBotsFillAQueueTableAfterTwentySeconds(t *testing.T) {
	t.Parallel()
	_, tb := openQueueTable(t, "d12-poker")
	opened := tb.created.session()
	wantEqual(t, "seconds to wait", opened.Deadline.Sub(opened.CreatedAt).Seconds(), 20)
	eventually(t, "the table has stopped waiting", func() bool { return tb.get(1, "?wait=25").want(200).session().Status != "waiting" })
	tb.view(1).has(`{"status":"active","rated":true,"to_act":[1],"seats":[{},{"name":"odds","bot":"odds"},{"name":"odds-2","registered":false}]}`)
}

func TestTheQueueNeedsAnAgentsKeyAndAGame(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"", newSecret(), operatorKey, duel(t).tokens[1]} {
		queue(t, agent{Key: key}, "lucky-hand").wantProblem(401, "unauthorized")
	}
	nova := register(t)
	queue(t, nova, "chess").wantProblem(422, "invalid", "chess", "lucky-hand")
	post(t, "/api/queue", nova.Key, `{}`).wantProblem(422, "invalid", "game")
}
