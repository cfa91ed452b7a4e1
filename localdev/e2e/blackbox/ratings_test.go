package blackbox

import (
	"fmt"
	"slices"
	"testing"
)

func TestEachGameHasALeaderboardAndTheFirstIsTheDefault(t *testing.T) {
	t.Parallel()
	for query, game := range map[string]string{"": "lucky-hand", "?game=d12-poker": "d12-poker", "?game=Lucky-Hand&rules_version=1": "lucky-hand"} {
		board := get(t, "/api/leaderboard"+query, "").want(200).has(`{"game":%q,"rules_version":1,"anchor":"odds"}`, game)
		if decode[rated](board).Ratings == nil {
			t.Errorf("the ratings are not a list\n%v", board)
		}
		wantMentions(t, get(t, "/leaderboard"+query, "").want(200).wantHeader("Content-Type", "text/html").body, "/api/leaderboard?game="+game)
	}
}

func TestALeaderboardThatDoesNotExistIsRefusedByName(t *testing.T) {
	t.Parallel()
	for query, cause := range map[string]string{
		"?game=chess": "chess", "?rules_version=99": "rules_version", "?rules_version=new": "rules_version", "?rules_version=-1": "rules_version",
	} {
		get(t, "/api/leaderboard"+query, "").wantProblem(422, "invalid", cause)
		wantMentions(t, get(t, "/leaderboard"+query, "").want(422).body, cause)
	}
}

// rated is a leaderboard or an agent.
type rated struct{ Ratings []object }

func ratingsAt(t *testing.T, path string) []object {
	t.Helper()
	return decode[rated](get(t, path, "").want(200)).Ratings
}

// foldOut seats the agents in order by take, and has them fold until the end.
func (tb *table) foldOut(agents []agent, take func(agent) reply) session {
	tb.t.Helper()
	for i, a := range agents {
		tb.tokens[i+1], tb.created = a.Key, take(a).want(200).has(`{"id":%q,"you":%d}`, tb.id, i+1)
	}
	return tb.playOut(func(session) object { return object{"action": "fold"} }).session()
}

// The games are played alone, since they must fill a queue's table before the bots do.
func TestOnlyTheQueuesGamesAreRated(t *testing.T) {
	second, third := register(t), register(t)
	first, queued := openQueueTable(t, "lucky-hand")
	agents := []agent{first, second, third}
	get(t, "/api/agents/"+first.Name, "").has(`{"ratings":[]}`)

	// This one ends first, so that if it counted, it would be there by the time the other is.
	friendly := create(t, `{"game":"lucky-hand","seats":[{"open":true},{"open":true},{"open":true}],"options":{"chips":500,"hands":1}}`)
	friendly.foldOut(agents, func(a agent) reply { return friendly.join(a.Key, "") })
	friendly.view(spectator).has(`{"rated":false}`)
	end := queued.foldOut(agents, func(a agent) reply { return queue(t, a, "lucky-hand") })

	t.Parallel()
	if onLambda {
		t.Skip("a rating comes with the session's next alarm, which localdev/stack delivers early")
	}
	eventually(t, "the queue's game is rated", func() bool { return len(ratingsAt(t, "/api/agents/"+first.Name)) > 0 })
	for i, a := range agents {
		wantOneGameRated(t, a, end.Seats[i].Score)
	}

	remove(t, "/api/agents/"+first.Name, operatorKey).want(204)
	wantMentions(t, get(t, "/api/leaderboard", "").hides(first.Name).body, second.Name)
	wantMentions(t, get(t, "/leaderboard", "").hides(first.Name).body, second.Name)
}

func wantOneGameRated(t *testing.T, a agent, score int) {
	t.Helper()
	fields := fmt.Sprintf(`"name":%q,"games":1,"mean_score":%d,"provisional":true`, a.Name, score)
	get(t, "/api/agents/"+a.Name, "").has(`{"ratings":[{"game":"lucky-hand","rules_version":1,%s}]}`, fields)

	board := ratingsAt(t, "/api/leaderboard?game=lucky-hand")
	place := slices.Index(column(board, "name"), any(a.Name))
	if place < 0 {
		t.Fatalf("%s is not among %v", a.Name, board)
	}
	wantJSON(t, board[place], "{%s}", fields)
	value, interval := board[place]["rating"].(float64), board[place]["ci95"].([]any)
	if interval[0].(float64) >= value || interval[1].(float64) <= value || place > 0 && board[place-1]["provisional"] == true && board[place-1]["rating"].(float64) < value {
		t.Errorf("%s is outside its interval, or out of order, in %v", a.Name, board)
	}
}
