package web

import (
	"net/http"

	"github.com/parlor/parlor/engine"
)

// releaseCache suits a page that only a new release changes.
const releaseCache = "public, max-age=300"

var commonBotWords = map[string]string{
	"random": "Picks any legal move.",
	"caller": "Calls, if the game offers that, and otherwise plays the default.",
}

type rulesPage struct {
	engine.Info
	solver engine.Solver // Zero unless the game is solved.
}

func (s *Site) rules(w http.ResponseWriter, r *http.Request) error {
	game, err := s.arena.Games().Find(r.PathValue("id"))
	if err != nil {
		return engine.Errorf(engine.NotFound, "%s", err)
	}
	info := game.Info()
	data := rulesPage{Info: info}
	if reviewer, ok := game.(engine.Reviewer); ok {
		data.solver = reviewer.Solver()
	}
	return s.render(w, r, page{
		Template: "rules", Title: info.Title + " rules", Description: info.Summary,
		Style: "reading.css", Cache: releaseCache, Data: data,
	})
}

// AboutBot says how a house bot plays.
func (p rulesPage) AboutBot(name string) string {
	if name == p.solver.Bot {
		return "Plays a solution of the game, worked out for tables of " + listedNumbers(p.solver.Seats) +
			", and mixes its moves so that it cannot be read. It hears no talk. A finished game's review grades moves against it."
	}
	if p.Bots[name] != nil {
		return "Made for this game."
	}
	return commonBotWords[name]
}
