package web

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parlor/parlor/engine"
)

// title names the game and its players, as in "Chess: [guest] Ada and [registered] Bo".
func title(game engine.Game, view *engine.View) string {
	if isCrowd(len(view.Seats)) {
		return fmt.Sprintf("%s: %d players", game.Info().Title, len(view.Seats))
	}
	return game.Info().Title + ": " + listed(labels(view))
}

// listed is as in "a, b and c".
func listed(words []string) string {
	if last := len(words) - 1; last > 0 {
		words = []string{strings.Join(words[:last], ", "), words[last]}
	}
	return strings.Join(words, " and ")
}

func listedNumbers(numbers []int) string {
	var words []string
	for _, number := range numbers {
		words = append(words, strconv.Itoa(number))
	}
	return listed(words)
}

// counted is as in "1 move" or "2 moves".
func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

func capitalized(words string) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:size]) + words[size:]
}

// sentence gives a game's words a capital and a full stop, if they lack them.
func sentence(words string) string {
	if words == "" {
		return ""
	}
	return capitalized(strings.TrimSuffix(words, ".")) + "."
}

func dateOf(at time.Time) string { return at.UTC().Format("2 January 2006") }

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

// recordCacheControl lets a record be kept once it can change no more, but not for
// ever, since the operator may take it down.
func recordCacheControl(view *engine.View) string {
	// The extra minute covers a last message that is still on its way to the store.
	if view.EndedAt != nil && time.Since(view.EndedAt.Time) > engine.ChatAfterEnd+time.Minute {
		return "public, max-age=3600"
	}
	return "no-store"
}

// dayOf gives the date of a step, unless that is the one in the dateline.
func dayOf(view *engine.View, step engine.Step) string {
	if step.At.UTC().Format(time.DateOnly) == view.CreatedAt.UTC().Format(time.DateOnly) {
		return ""
	}
	return step.At.UTC().Format("2 Jan")
}

// priceInWords is as in "pays 8", less whatever the move's own amount says.
func priceInWords(frame engine.Frame) string {
	price := frame.Price
	if price.Cost == 0 {
		return ""
	}
	var words []string
	amount, hasAmount := frame.Step.Action.Args[engine.Amount]
	if !hasAmount && price.Bet > 0 && price.Cost > price.ToCall {
		words = append(words, fmt.Sprintf("to %d", price.Bet+price.Cost))
	}
	if amount != price.Cost {
		words = append(words, fmt.Sprintf("pays %d", price.Cost))
	}
	if price.Cost == price.Stack {
		words = append(words, "all-in")
	}
	return strings.Join(words, ", ")
}
