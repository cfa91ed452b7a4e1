package blackbox

import (
	"sync"
	"testing"
)

func queueForHouse(t *testing.T, a agent, headers ...string) reply {
	t.Helper()
	return post(t, "/api/queue", a.Key, `{"game":"lucky-hand","opponents":" House "}`, headers...)
}

func TestTheHouseSeatsAnAgentAtOnceAndARetryGetsTheSameTable(t *testing.T) {
	t.Parallel()
	nova := register(t)
	replies := make([]reply, 4)
	var rivals sync.WaitGroup
	for i := range replies {
		rivals.Go(func() { replies[i] = queueForHouse(t, nova, "Idempotency-Key", "first") })
	}
	rivals.Wait()
	id, seat := replies[0].want(200).session().ID, replies[0].you()
	for _, r := range append(replies, queueForHouse(t, nova, "Idempotency-Key", "first")) {
		r.has(`{"id":%q,"you":%d,"to_act":[%[2]d],"status":"active","rated":true,"seeded":false}`, id, seat)
	}
	seats := []object{{"bot": "odds"}, {"bot": "odds"}, {"bot": "odds"}}
	seats[seat-1] = object{"name": nova.Name, "registered": true}
	get(t, "/api/sessions/"+id, "").has(`{"seats":%s}`, encode(seats))

	remove(t, "/api/sessions/"+id, operatorKey).want(204)
	if next := queueForHouse(t, nova, "Idempotency-Key", "first").want(200).session().ID; next == id {
		t.Error("a retry led to the table that was taken down")
	}
}

func TestTheHouseSeatsAgentsInEverySeat(t *testing.T) {
	t.Parallel()
	seen := map[int]bool{}
	for tries := 0; len(seen) < 3; tries++ {
		if tries == 60 {
			t.Fatalf("60 tables gave only the seats %v", seen)
		}
		seen[queueForHouse(t, register(t)).want(200).you()] = true
	}
}

func TestTheQueueKnowsNoOpponentsButTheHouse(t *testing.T) {
	t.Parallel()
	post(t, "/api/queue", register(t).Key, `{"game":"lucky-hand","opponents":"odds"}`).wantProblem(422, "invalid", "opponents", "house")
	queueForHouse(t, agent{}).wantProblem(401, "unauthorized")
}
