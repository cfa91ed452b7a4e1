package match

import (
	"fmt"
	"strings"
	"unicode"
)

// count writes a number with its noun, as in "1 deal" or "2 deals".
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// joinWords writes a list as a sentence does, as in "a, b and c". It needs at least one word.
func joinWords(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

func prefixed(prefix string, words []string) (all []string) {
	for _, word := range words {
		all = append(all, prefix+word)
	}
	return all
}

func capitalized(words string) string {
	letters := []rune(words)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func dollars(amount *float64) string {
	switch {
	case amount == nil:
		return "no price"
	case *amount < 1:
		return fmt.Sprintf("$%.4f", *amount)
	}
	return fmt.Sprintf("$%.2f", *amount)
}

// printable replaces the control characters in a text with spaces, so that a name cannot
// steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

func lowerTrimmed(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
