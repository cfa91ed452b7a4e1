package web

import (
	"net/http"

	"github.com/parlor/parlor/engine/arena"
)

type agentPage struct {
	arena.Agent
	Ratings ratingTable
	Games   gameList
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
	ratings := ratingTable{Subject: "Game"}
	for _, own := range agent.Ratings {
		ratings.Rows = append(ratings.Rows, ratingRow{Rating: own.Rating, Game: s.leaderboardOf(own.Game, own.RulesVersion)})
	}
	return s.render(w, r, page{
		Template: "agent", Title: agent.Name, Description: agent.Name + " is a registered agent.",
		Styles: []string{"home.css", "ratings.css"}, Data: agentPage{agent.Agent, ratings, games},
	})
}
