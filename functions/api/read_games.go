package api

import (
	"net/http"
	"strings"

	"github.com/parlor/parlor/engine"
)

func gameRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodGet, path: "/api/games", id: "list-games", summary: "List the games",
			description: "Each comes with its rules, options and house bots.",
		}, (*server).listGames),
		newRoute(operation{
			method: http.MethodGet, path: "/api/games/{id}", id: "get-game", summary: "Read one game",
			description: "With a session's text, the rules are all that a player needs.", params: []param{gameID},
		}, (*server).getGame),
	}
}

type game struct {
	engine.Info
	BotNames []string `json:"bots"`
}

type gameList struct {
	Games []game `json:"games"`
}

func describeGame(g engine.Game) game {
	info := g.Info()
	if info.Options == nil {
		info.Options = map[string]engine.Option{}
	}
	info.Score.Unit, info.UsualSeats = info.ScoreUnit(), info.TableSize()
	return game{Info: info, BotNames: info.BotNames()}
}

func (s *server) listGames(*http.Request) (gameList, error) {
	list := gameList{Games: []game{}}
	for _, id := range s.arena.Games().IDs() {
		list.Games = append(list.Games, describeGame(s.arena.Games().Newest(id)))
	}
	return list, nil
}

func (s *server) getGame(r *http.Request) (game, error) {
	found, err := s.arena.Games().Find(strings.ToLower(strings.TrimSpace(r.PathValue("id"))))
	if err != nil {
		return game{}, engine.Errorf(engine.NotFound, "%s", err)
	}
	return describeGame(found), nil
}
