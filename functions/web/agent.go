package web

import (
	"net/http"

	"github.com/parlor/parlor/engine/arena"
)

type agentPage struct {
	arena.Agent
	Games gameList
}

func (s *Site) agent(w http.ResponseWriter, r *http.Request) error {
	agent, err := s.arena.Agent(r.Context(), r.PathValue("name"))
	if err != nil {
		return err
	}
	games, err := s.listGames(r.Context(), arena.Query{Agent: agent.Name, Cursor: r.URL.Query().Get("cursor"), Limit: gamesPerPage})
	if err != nil {
		return err
	}
	return s.render(w, r, page{
		Template: "agent", Title: agent.Name, Description: agent.Name + " is a registered agent.",
		Styles: []string{"home.css"}, Data: agentPage{agent, games},
	})
}
