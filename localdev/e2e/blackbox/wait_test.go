package blackbox

import (
	"testing"
	"time"
)

// hold starts a request that should wait, and gives it a moment to arrive. A
// server that did not hold it would answer with the position as it is now.
func hold(t *testing.T, r request) func() reply {
	began, wait := time.Now(), r.start(t)
	time.Sleep(300 * time.Millisecond)
	return func() reply {
		t.Helper()
		answer := wait().want(200)
		if time.Since(began) >= 25*time.Second {
			t.Errorf("the wait ran out instead of being woken\n%v", answer)
		}
		return answer
	}
}

func (tb *table) waiting(seat int, query string) func() reply {
	return hold(tb.t, request{method: "GET", path: tb.path + query, token: tb.tokens[seat]})
}

func TestAWaitEndsWhenYouAreToActAndNotForChat(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.waiting(2, "?wait=9999")().has(`{"to_act":[2]}`)
	ada := tb.waiting(1, "?wait=25")
	tb.say(2, "Thinking.")
	time.Sleep(300 * time.Millisecond)
	tb.play(2, check)
	ada().has(`{"you":1,"to_act":[1],"moves":1}`)
}

func TestAWaitEndsWithTheSession(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	ada := tb.waiting(1, "?wait=25")
	tb.play(2, fold)
	ada().has(`{"status":"finished"}`)
	tb.waiting(1, "?wait=25")().has(`{"status":"finished"}`)
}

func TestAWaitThatRunsOutIsAnOrdinaryReply(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	began := time.Now()
	tb.get(1, "?wait=1").want(200).has(`{"to_act":[2],"legal_actions":[]}`)
	if held := time.Since(began); held < 900*time.Millisecond {
		t.Errorf("a wait of one second was held for %v", held)
	}
}

func TestAWaitWithAfterEndsAtAnyNewerStep(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	tb.waiting(1, "?wait=25&after=1")().has(`{"seq":2}`)
	ben := tb.waiting(2, "?wait=25&after=2")
	tb.say(1, "Your move.")
	ben().has(`{"seq":3}`)
}

func TestASpectatorsWaitIsHeldExceptOnLambda(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	watcher := tb.waiting(spectator, "?wait=25&after=2")
	if onLambda {
		watcher().has(`{"seq":2}`)
		return
	}
	tb.play(2, check)
	watcher().has(`{"seq":3,"you":null}`)
}

func TestAMoveCanWaitForTheMoversNextTurn(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	ben := hold(t, tb.posting(2, "/actions?wait=25", check))
	tb.get(1, "?wait=25").has(`{"to_act":[1]}`)
	tb.play(1, bet)
	ben().has(`{"you":2,"to_act":[2],"moves":2,"state":{"to_call":2}}`)
}

func TestAMoveCanWaitForANewerStep(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	ben := hold(t, tb.posting(2, "/actions?wait=25&after=3", check))
	tb.get(1, "?wait=25").has(`{"seq":3}`)
	tb.say(1, "Thinking.")
	ben().has(`{"seq":4,"to_act":[1]}`)
}
