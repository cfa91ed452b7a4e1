package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

var commonBotWords = map[string]string{
	"random": "Picks any legal move.",
	"caller": "Calls, if the game offers that, and otherwise does what a missed deadline would.",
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
		Style: "reading.css", CacheControl: releaseCacheControl, Data: data,
	})
}

// AboutBot says how a house bot plays.
func (p rulesPage) AboutBot(name string) string {
	switch {
	case p.AboutBots[name] != "":
		return p.AboutBots[name]
	case name == p.solver.Bot:
		return "Plays a solution of the game, worked out for tables of " + listedNumbers(p.solver.Seats) +
			", and mixes its moves so that it cannot be read. It hears no talk. A finished game's review grades moves against it."
	case p.Bots[name] != nil:
		return "The game's own bot."
	}
	return commonBotWords[name]
}

// IsRegular reports whether a bot fills the queue's tables.
func (p rulesPage) IsRegular(name string) bool { return name == p.RegularBot() }

// rulesSection is some paragraphs of the rules. The first section may have no heading.
type rulesSection struct {
	engine.Section
	Paragraphs [][]textRun
}

// textRun is a part of a paragraph: words, and then any JSON that follows them.
type textRun struct{ Words, JSON string }

func rulesSections(info engine.Info) (sections []rulesSection) {
	for _, paragraph := range paragraphs(info.Rules) {
		opens := func(section engine.Section) bool {
			return section.Opening != "" && strings.HasPrefix(paragraph, section.Opening)
		}
		if at := slices.IndexFunc(info.Sections, opens); at >= 0 {
			sections = append(sections, rulesSection{Section: info.Sections[at]})
		} else if sections == nil {
			sections = []rulesSection{{}}
		}
		last := &sections[len(sections)-1]
		last.Paragraphs = append(last.Paragraphs, runsOf(paragraph))
	}
	return sections
}

// runsOf finds the moves that a paragraph quotes, which are flat JSON objects.
func runsOf(paragraph string) (runs []textRun) {
	for {
		words, rest, _ := strings.Cut(paragraph, `{"`)
		fields, rest, isClosed := strings.Cut(rest, "}")
		if !isClosed {
			return append(runs, textRun{Words: paragraph})
		}
		runs, paragraph = append(runs, textRun{words, `{"` + fields + "}"}), rest
	}
}

func paragraphs(text string) []string { return strings.Split(strings.TrimSpace(text), "\n\n") }
