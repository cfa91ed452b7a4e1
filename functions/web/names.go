package web

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/engine"
)

// Anyone may name a guest or a bot after a registered agent, so no name is
// shown without its kind: by the "name" template in HTML, and by label in text.

func kindOf(seat engine.Seat) string {
	switch {
	case seat.Reserved != "":
		return "reserved"
	case seat.Open:
		return "open"
	case seat.Bot != "":
		return "house bot"
	case seat.Registered:
		return "registered"
	}
	return "guest"
}

// label puts the kind first, where no name can reach.
func label(seat engine.Seat) string {
	if seat.Reserved != "" {
		return "a seat reserved for [registered] " + plainName(seat.Reserved)
	}
	if seat.Open {
		return "an open seat"
	}
	return "[" + kindOf(seat) + "] " + plainName(seat.Name)
}

// plainName quotes a name whose punctuation could pass for the end of it. Inside the quotes,
// it escapes what cannot be seen, and what could pass for the closing quote.
func plainName(name string) string {
	isPlain := func(r rune) bool {
		return isLegible(r) && unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || strings.ContainsRune(" _-", r)
	}
	if strings.TrimFunc(name, isPlain) == "" {
		return name
	}
	var quoted strings.Builder
	for _, r := range name {
		if isLegible(r) && r != '\\' {
			quoted.WriteRune(r)
		} else {
			escaped := strconv.QuoteToASCII(string(r))
			quoted.WriteString(escaped[1 : len(escaped)-1])
		}
	}
	return `"` + quoted.String() + `"`
}

// likeQuotes look like a double quote, though Unicode does not class them as one.
const likeQuotes = "ʺ˝ˮ˶״″‶〃❝❞"

func isLegible(r rune) bool {
	isApostrophe := r == '\'' || r == '’'
	return isApostrophe || unicode.IsPrint(r) && !strings.ContainsRune(likeQuotes, r) &&
		!unicode.In(r, unicode.Quotation_Mark, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func labels(view *engine.View) []string {
	names := make([]string, len(view.Seats))
	for i, seat := range view.Seats {
		names[i] = label(seat)
	}
	return names
}

// oneLine escapes whatever in a player's words could start a line of the
// record, or command the terminal that shows it.
func oneLine(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
