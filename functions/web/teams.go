package web

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

func hasTeams(seats []engine.Seat) bool {
	return slices.ContainsFunc(seats, func(seat engine.Seat) bool { return seat.Team != "" })
}

// winningTeam is empty unless one team finished ahead of all the others.
func winningTeam(seats []engine.Seat) (team string) {
	for _, seat := range seats {
		if seat.Rank == nil || *seat.Rank != 1 {
			continue
		}
		if team != "" && team != seat.Team {
			return ""
		}
		team = seat.Team
	}
	return team
}
