package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// title names the game and its players, as in "Chess: [guest] Ada and [registered] Bo".
func title(game engine.Game, view *engine.View) string {
	if isCrowd(len(view.Seats)) {
		return fmt.Sprintf("%s: %d players", game.Info().Title, len(view.Seats))
	}
	names := labels(view)
	last := len(names) - 1
	if last > 0 {
		names = []string{strings.Join(names[:last], ", "), names[last]}
	}
	return game.Info().Title + ": " + strings.Join(names, " and ")
}

func dateline(view *engine.View) string {
	moves := fmt.Sprintf("%d moves", view.Moves)
	if view.Moves == 1 {
		moves = "1 move"
	}
	return fmt.Sprintf("%s · %s · %s", view.CreatedAt.UTC().Format("2 January 2006"), view.Status, moves)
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

// recordCache lets a record be kept once it can change no more, but not for
// ever, since the operator may take it down.
func recordCache(view *engine.View) string {
	// The extra minute covers a last message that is still on its way to the store.
	if view.EndedAt != nil && time.Since(view.EndedAt.Time) > engine.ChatAfterEnd+time.Minute {
		return "public, max-age=3600"
	}
	return "no-store"
}
