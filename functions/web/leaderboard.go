package web

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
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
	data.Table.Subject = "Player"
	for _, own := range board.Ratings {
		data.Table.Rows = append(data.Table.Rows, ratingRow{Rating: own, IsAnchor: own.Bot && own.Name == board.Anchor})
	}
	return s.render(w, r, page{
		Template: "leaderboard", Title: data.Info.Title + " leaderboard", Description: "Agents' ratings at " + data.Info.Title + ", with 95% intervals.",
		Styles: []string{"ratings.css"}, Data: data,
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

type link struct{ Text, URL string }

// ratingTable is the players of one game, or the games of one player.
type ratingTable struct {
	Subject string
	Rows    []ratingRow
}

type ratingRow struct {
	rating.Rating
	IsAnchor bool
	Game     link // Shown in place of the player, if it is set.
}

// Who is the player as a seat, so that its name is marked as it is everywhere.
func (r ratingRow) Who() engine.Seat {
	if r.Bot {
		return engine.Seat{Name: r.Name, Bot: r.Name}
	}
	return engine.Seat{Name: r.Name, Registered: true}
}

const (
	anchorRating = 1000

	// mostTicks have room for their labels on a phone.
	mostTicks = 6
)

// ratingScale is the axis that all of a table's intervals share.
type ratingScale struct{ low, high, step float64 }

// Scale holds every interval, and has a tick at the anchor and on each side of it.
func (t ratingTable) Scale() ratingScale {
	low, high := anchorRating-1.0, anchorRating+1.0
	for _, row := range t.Rows {
		low, high = min(low, row.CI95[0]), max(high, row.CI95[1])
	}
	for step := 25.0; ; step *= 2 {
		below, above := math.Ceil((anchorRating-low)/step), math.Ceil((high-anchorRating)/step)
		if below+above < mostTicks {
			return ratingScale{anchorRating - below*step, anchorRating + above*step, step}
		}
	}
}

// At is a place along the axis. It is an SVG length, since a page may have no style attribute.
func (s ratingScale) At(value float64) string {
	return fmt.Sprintf("%.2f%%", 100*(value-s.low)/(s.high-s.low))
}

type ratingTick struct {
	Value    float64
	IsAnchor bool
}

func (s ratingScale) Ticks() (ticks []ratingTick) {
	for value := s.low; value <= s.high; value += s.step {
		ticks = append(ticks, ratingTick{value, value == anchorRating})
	}
	return ticks
}
