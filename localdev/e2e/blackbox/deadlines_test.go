package blackbox

import (
	"slices"
	"testing"
	"time"
)

// A loaded machine may let more one-second turns pass than a test means to. So
// these tests judge by the steps, which stay true, and not by the position.
const hurried = `{"turn_seconds":1}`

func timeOf(t *testing.T, step object) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, step["at"].(string))
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestATurnsClockStartsAtTheStepThatOpensIt(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	deadline := tb.play(2, check).session().Deadline
	wantEqual(t, "deadline", deadline, timeOf(t, tb.steps(spectator, "move")[0]).Add(600*time.Second))
}

func TestASilentPlayerChecksWhenThatIsFreeAndCannotMoveLate(t *testing.T) {
	t.Parallel()
	tb := duel(t, hurried, `{"options":{"hands":200}}`)
	tb.waiting(1, "?wait=25")()
	tb.try(2, `{"action":"check","turn":1}`).wantProblem(409, "stale_turn")
	missed := tb.steps(spectator, "move")[0]
	wantJSON(t, missed, `{"seat":2,"action":{"action":"check"},"timeout":true}`)
	if deadline := tb.created.session().Deadline; timeOf(t, missed).Before(deadline) {
		t.Errorf("the default was played at %v, before the deadline %v", missed["at"], deadline)
	}
}

func TestASilentPlayerFoldsToABet(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand, `{"turn_seconds":4}`)
	tb.posting(2, "/actions?wait=25", bet).send(t).want(200).has(`{"status":"finished"}`)
	wantJSON(t, tb.steps(spectator, "move"), `[{"timeout":false},{"seat":1,"action":{"action":"fold"},"timeout":true}]`)
}

// One read can store only one default, since the next turn gets its full time.
func TestDeadlinesPassWhileNobodyIsAsking(t *testing.T) {
	t.Parallel()
	if onLambda {
		t.Skip("on Lambda the sweeper may be a minute late")
	}
	tb := duel(t, hurried)
	time.Sleep(6 * time.Second)
	if moves := tb.view(spectator).session().Moves; moves < 2 {
		t.Errorf("%d defaults were played in six turns' time, want several", moves)
	}
}

func TestAnAbandonedGameEndsWithOneDefaultForEachMissedTurn(t *testing.T) {
	t.Parallel()
	tb := duel(t, d12, oneHand, hurried)
	look := request{method: "GET", path: tb.path}
	eventually(t, "the game ends", func() bool {
		return together(t, look, look)[0].want(200).session().Status == "finished"
	})
	const checks = `{"seat":2,"timeout":true,"action":{"action":"check"}},{"seat":1,"timeout":true,"action":{"action":"check"}}`
	const picks = `{"seat":1,"timeout":true,"action":{"die":1}},{"seat":2,"timeout":true,"action":{"die":1}}`
	const secondPicks = `{"timeout":true,"action":{"die":2}},{"timeout":true,"action":{"die":2}}`
	moves := tb.steps(spectator, "move")
	wantJSON(t, moves, `[%s,%s,%[1]s,%[3]s,%[1]s]`, checks, picks, secondPicks)
	wantJSON(t, tb.steps(spectator, "away"), `[{"seat":2},{"seat":1}]`)
	if gap := timeOf(t, moves[1]).Sub(timeOf(t, moves[0])); gap < time.Second {
		t.Errorf("the turn after a missed one lasted %v, want its full second", gap)
	}
}

func TestASeatIsAwayAfterThreeMissesUntilItsTokenIsSeenAgain(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"turn_seconds":2,"options":{"hands":200,"chips":1000}}`)
	// Ada keeps playing, and Ben says nothing.
	playAda := func() session {
		s := tb.get(1, "?wait=25").want(200).session()
		if len(s.LegalActions) > 0 {
			tb.try(1, encode(passively(s)))
		}
		return s
	}
	eventually(t, "Ben is away", func() bool { return playAda().Seats[1].Away })
	playAda()
	tb.try(2, `{"action":"check","turn":1}`).wantProblem(409, "stale_turn")
	tb.view(spectator).has(`{"seats":[{},{"away":false}]}`)

	bens := slices.DeleteFunc(tb.steps(spectator), func(step object) bool { return step["seat"] != 2.0 })
	kinds := column(bens, "kind")
	if back := slices.Index(kinds, any("back")); back < 5 {
		t.Fatalf("Ben's steps are %v, want defaults between away and back", kinds)
	}
	wantJSON(t, bens[:5], `[{"timeout":true},{"timeout":true,"action":{"action":"keep"}},{"timeout":true},{"kind":"away"},{"timeout":true}]`)
	all := tb.steps(spectator)
	seq := int(bens[4]["seq"].(float64))
	if gap := timeOf(t, all[seq-1]).Sub(timeOf(t, all[seq-2])); gap >= 2*time.Second {
		t.Errorf("an away seat held up the table for %v", gap)
	}
}
