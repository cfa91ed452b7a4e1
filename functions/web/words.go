package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// title names the game and its players, as in "Lucky Hand: [guest] Ada and [registered] Bo".
func title(game engine.Game, view *engine.View) string {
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

// narrate puts any step but a message into words. For a move, they are the words
// that follow the mover's name.
func narrate(game engine.Game, view *engine.View, step engine.Step, names []string) string {
	switch step.Kind {
	case engine.KindCreated:
		return "The table opens."
	case engine.KindJoin:
		return fmt.Sprintf("%s takes seat %d.", names[step.Seat-1], step.Seat)
	case engine.KindStart:
		return "The game begins."
	case engine.KindAway:
		return names[step.Seat-1] + " is away, and is played for."
	case engine.KindBack:
		return names[step.Seat-1] + " is back."
	case engine.KindEnd:
		if view.Status == engine.Cancelled {
			return "The table did not fill in time."
		}
		return "The game ends."
	}
	if illustrator, ok := game.(engine.Illustrator); ok {
		if words := illustrator.Narrate(step, names); words != "" {
			return words
		}
	}
	if step.Kind != engine.KindMove {
		return step.Kind + " " + string(step.Facts)
	}
	words := "plays " + step.Action.Name
	for _, name := range slices.Sorted(maps.Keys(step.Action.Args)) {
		words += fmt.Sprintf(", %s %d", name, step.Action.Args[name])
	}
	return words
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
