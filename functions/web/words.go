package web

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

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

// durationInWords uses the largest unit that leaves no remainder.
func durationInWords(seconds int) string {
	for _, unit := range []struct {
		name    string
		seconds int
	}{{"day", 86400}, {"hour", 3600}, {"minute", 60}} {
		if seconds%unit.seconds == 0 {
			return counted(seconds/unit.seconds, unit.name)
		}
	}
	return counted(seconds, "second")
}
