package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
)

type agentPage struct {
	arena.Agent
	Ratings []ratingTable
	Games   gameList

	// Board is the leaderboard of the game that the agent plays most. It is zero until it has played.
	Board link
}

func (s *Site) agent(w http.ResponseWriter, r *http.Request) error {
	agent, err := s.arena.Profile(r.Context(), r.PathValue("name"))
	if err != nil {
		return err
	}
	games, err := s.listGames(r.Context(), arena.Query{Agent: agent.Name, Cursor: r.URL.Query().Get("cursor"), Limit: gamesPerPage})
	if err != nil {
		return err
	}
	return s.render(w, r, page{
		Template: "agent", Title: agent.Name, Description: agent.Name + " is a registered agent.",
		Style: "agent.css", Data: agentPage{agent.Agent, s.ratingTables(agent.Ratings), games, s.mainBoard(agent.Ratings, games.Rows)},
	})
}

// mainBoard returns the leaderboard of the agent's most rated game or, if it has none, of its latest table's game.
func (s *Site) mainBoard(ratings []arena.GameRating, tables []gameRow) link {
	switch {
	case len(ratings) > 0:
		most := slices.MaxFunc(ratings, func(a, b arena.GameRating) int { return cmp.Compare(a.Games, b.Games) })
		return s.leaderboardOf(most.Game, most.RulesVersion)
	case len(tables) > 0:
		return s.leaderboardOf(tables[0].Game, s.arena.Games().Newest(tables[0].Game).Info().RulesVersion)
	}
	return link{}
}

// ratingTables puts all the ratings on one scale, and each mean score on its own.
func (s *Site) ratingTables(ratings []arena.GameRating) []ratingTable {
	tables := []ratingTable{{Subject: "Game"}}
	for _, own := range ratings {
		table := &tables[0]
		if own.RankedBy == rating.ByMeanScore {
			tables = append(tables, ratingTable{Subject: "Game", Ranking: own.Ranking})
			table = &tables[len(tables)-1]
		}
		table.add(ratingRow{Rating: own.Rating, Game: s.leaderboardOf(own.Game, own.RulesVersion)})
	}
	return slices.DeleteFunc(tables, func(table ratingTable) bool { return len(table.Rows) == 0 })
}
