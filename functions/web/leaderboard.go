package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

type leaderboardPage struct {
	arena.Leaderboard
	Info     engine.Info
	Choices  []engine.Info
	OldRules bool
	Table    ratingTable
}

func (s *Site) leaderboard(w http.ResponseWriter, r *http.Request) error {
	params, catalog := r.URL.Query(), s.arena.Games()
	version, err := strconv.ParseUint(cmp.Or(params.Get("rules_version"), "0"), 10, 31)
	if err != nil {
		return engine.Errorf(engine.Invalid, `"rules_version" must be a whole number.`)
	}
	board, err := s.arena.Leaderboard(r.Context(), strings.ToLower(strings.TrimSpace(params.Get("game"))), int(version))
	if err != nil {
		return err
	}
	data := leaderboardPage{Leaderboard: board, Info: catalog.Newest(board.Game).Info(), Choices: s.newestGames()}
	data.OldRules = board.RulesVersion != data.Info.RulesVersion
	data.Table = ratingTable{Subject: "Player", Ranking: board.Ranking}
	firstProvisional := len(board.Ratings) // After the last settled row, since a board of an older release mixes them.
	for firstProvisional > 0 && board.Ratings[firstProvisional-1].Provisional {
		firstProvisional--
	}
	for i, own := range board.Ratings {
		isAnchor := !data.Table.ByMean() && own.Bot && own.Name == board.Anchor
		data.Table.add(ratingRow{Rating: own, IsAnchor: isAnchor, BeginsProvisional: i == firstProvisional})
	}
	return s.render(w, r, page{
		Template: "leaderboard", Title: data.Info.Title + " leaderboard", Description: "Agents' ratings at " + data.Info.Title + ", with 95% intervals.",
		Style: "ratings.css", Data: data,
	})
}

// leaderboardOf returns a game's title and the address of its leaderboard. Both
// give the version if newer rules have replaced it.
func (s *Site) leaderboardOf(gameID string, rulesVersion int) link {
	info, params := s.arena.Games().Newest(gameID).Info(), url.Values{"game": {gameID}}
	if rulesVersion != info.RulesVersion {
		info.Title += fmt.Sprintf(" (rules %d)", rulesVersion)
		params.Set("rules_version", strconv.Itoa(rulesVersion))
	}
	return link{Text: info.Title, URL: "/leaderboard?" + params.Encode()}
}
