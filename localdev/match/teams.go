package match

import (
	"maps"
	"slices"
)

// teamStanding is a player's mean score in the seats that it held on one team.
type teamStanding struct {
	Team string `json:"team"`
	estimate
	Seats int `json:"seats"`
}

// teamDeal is what a player scored in one deal's seats on one team.
type teamDeal struct{ score, seats int }

// teamsOf lists, by name, the teams that a player was on.
func teamsOf(player int, deals [][]outcome, scores *bounds) (teams []teamStanding) {
	byTeam := map[string][]teamDeal{}
	for _, games := range deals {
		sums := map[string]teamDeal{}
		for _, game := range games {
			for _, seat := range game.Seats {
				if sum := sums[seat.Team]; seat.Player == player && seat.Team != "" {
					sums[seat.Team] = teamDeal{sum.score + seat.Score, sum.seats + 1}
				}
			}
		}
		for team, sum := range sums {
			byTeam[team] = append(byTeam[team], sum)
		}
	}
	for _, team := range slices.Sorted(maps.Keys(byTeam)) {
		teams = append(teams, standingOn(team, byTeam[team], scores))
	}
	return teams
}

// standingOn works out a player's standing on one team. It weighs each deal by its seats,
// since a team's size may differ from deal to deal.
func standingOn(team string, deals []teamDeal, scores *bounds) teamStanding {
	var all teamDeal
	for _, deal := range deals {
		all = teamDeal{all.score + deal.score, all.seats + deal.seats}
	}
	mean, usualSeats := float64(all.score)/float64(all.seats), float64(all.seats)/float64(len(deals))
	won := winnings{divisor: usualSeats, bounds: scores}
	for _, deal := range deals {
		won.byDeal = append(won.byDeal, float64(deal.score)+mean*(usualSeats-float64(deal.seats)))
	}
	return teamStanding{Team: team, estimate: estimate{mean, won.interval(risk)}, Seats: all.seats}
}

// teamRow is one line of a report's table of teams.
type teamRow struct {
	Name string
	teamStanding
}

// teamRows keeps each team's players together, where they can be compared.
func (r *Result) teamRows() (rows []teamRow) {
	byTeam := map[string][]teamRow{}
	for _, player := range r.ranked() {
		for _, team := range player.Teams {
			byTeam[team.Team] = append(byTeam[team.Team], teamRow{player.Name, team})
		}
	}
	for _, team := range slices.Sorted(maps.Keys(byTeam)) {
		rows = append(rows, byTeam[team]...)
	}
	return rows
}
