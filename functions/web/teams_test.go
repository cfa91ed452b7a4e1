package web

import (
	"testing"

	"github.com/parlor/parlor/engine"
)

func TestATeamWinsThoughItsOnlyPlayerLeftAndRanksLast(t *testing.T) {
	seats := []engine.Seat{{Team: "village", Score: new(0), Rank: new(1)}, {Team: "wolves", Score: new(1), Rank: new(2), Left: true}}
	if got := winningTeam(seats); got != "wolves" {
		t.Errorf("the winner is %q", got)
	}
	seats[0].Score = new(1)
	if got := winningTeam(seats); got != "" {
		t.Errorf("the winner of a tie is %q", got)
	}
}
