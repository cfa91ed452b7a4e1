package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// sessionTitle names the game and its players, as in "Chess: [guest] Ada and [registered] Bo".
func sessionTitle(game engine.Game, view *engine.View) string {
	if isCrowd(len(view.Seats)) {
		return fmt.Sprintf("%s: %d players", game.Info().Title, len(view.Seats))
	}
	return game.Info().Title + ": " + listed(labels(view))
}

// dateline is as in "2 January 2027 · finished · 48 moves".
func dateline(view *engine.View) string {
	return fmt.Sprintf("%s · %s · %s", dateOf(view.CreatedAt.Time), view.Status, counted(view.Moves, "move"))
}

// scoring says what a score means, and the settings that give it its scale.
func scoring(game engine.Game, view *engine.View) string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(view.Options)) {
		settings = append(settings, fmt.Sprintf("%s %d", name, view.Options[name]))
	}
	if len(settings) == 0 {
		return game.Info().Scoring
	}
	return fmt.Sprintf("%s Settings for these %d seats: %s.", game.Info().Scoring, len(view.Seats), strings.Join(settings, ", "))
}

// preview is what a shared link to a session says of it: the players, and the result.
func preview(game engine.Game, view *engine.View) string {
	players := listed(labels(view))
	switch view.Status {
	case engine.Waiting:
		return "Waiting for players. At the table: " + players + ". " + game.Info().Summary
	case engine.Active:
		return "Being played now by " + players + ". " + game.Info().Summary
	case engine.Cancelled:
		return "Cancelled before it began. At the table: " + players + "."
	}
	var words strings.Builder
	for _, part := range verdict(view.Seats) {
		if words.WriteString(part.Words); part.Who != nil {
			words.WriteString(label(*part.Who))
		}
	}
	if team := winningTeam(view.Seats); team != "" {
		var winners []string
		for _, seat := range winnersOf(view.Seats) {
			winners = append(winners, label(seat))
		}
		return fmt.Sprintf("%s, with %s. %s.", &words, listed(winners), dateline(view))
	}
	var scores []string
	for _, seat := range slices.SortedStableFunc(slices.Values(view.Seats), func(a, b engine.Seat) int { return *a.Rank - *b.Rank }) {
		scores = append(scores, fmt.Sprintf("%s %d", label(seat), *seat.Score))
	}
	return fmt.Sprintf("%s. Final %s: %s. %s.", &words, game.Info().ScoreUnit(), strings.Join(scores, ", "), dateline(view))
}
