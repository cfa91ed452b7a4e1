package web

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/engine"
)

func hasTeams(seats []engine.Seat) bool {
	return slices.ContainsFunc(seats, func(seat engine.Seat) bool { return seat.Team != "" })
}

// winningTeam is empty unless one team finished ahead of all the others. It goes
// by score, since a winner that went away ranks last.
func winningTeam(seats []engine.Seat) string {
	if len(seats) == 0 || slices.ContainsFunc(seats, func(seat engine.Seat) bool { return seat.Score == nil }) {
		return ""
	}
	best := slices.MaxFunc(seats, func(a, b engine.Seat) int { return cmp.Compare(*a.Score, *b.Score) })
	if slices.ContainsFunc(seats, func(seat engine.Seat) bool { return *seat.Score == *best.Score && seat.Team != best.Team }) {
		return ""
	}
	return best.Team
}
