package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	maxNameLength  = 40
	maxTitleLength = 80
)

func checkName(name string) error { return checkLabel("name", name, maxNameLength) }

func checkTitle(title string) error {
	if title == "" {
		return nil
	}
	return checkLabel("title", title, maxTitleLength)
}

// checkLabel holds a field's text to one short line that can be seen.
func checkLabel(field, text string, most int) error {
	if length := utf8.RuneCountInString(text); length < 1 || length > most {
		return Errorf(Invalid, `A %q must be 1 to %d characters, and %s has %d.`, field, most, Quote(text), length)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
		return Errorf(Invalid, `The %q %s has a control character in it.`, field, Quote(text))
	}
	if !strings.ContainsFunc(text, isVisibleAlone) {
		return Errorf(Invalid, `The %q %s has no visible character.`, field, Quote(text))
	}
	return nil
}

// isVisibleAlone reports whether a character shows by itself. A combining mark does not.
func isVisibleAlone(r rune) bool {
	return !unicode.IsSpace(r) && !isBlank(r) && !isZeroWidth(r) && !unicode.In(r, unicode.Mn, unicode.Me)
}

// isBlank finds the letters and symbols that are drawn as a gap, in some fonts or in
// all. Unicode has no property for them.
func isBlank(r rune) bool {
	switch r {
	case 0x115F, 0x1160, 0x3164, 0xFFA0, // The Hangul fillers.
		0x2800,           // The Braille pattern with no dots.
		0x303F,           // The ideographic half fill space.
		0xFFFC,           // The object replacement character.
		0x13441, 0x13442, // The Egyptian blanks.
		0x16FE4, // The Khitan filler.
		0x1D159: // The musical null notehead.
		return true
	}
	return false
}

func isZeroWidth(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// asDrawn returns one spelling for all the names that are drawn alike, with gap in
// place of each blank.
func asDrawn(name string, gap rune) string {
	shaped := strings.Map(func(r rune) rune {
		if isBlank(r) {
			return gap
		}
		if isZeroWidth(r) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.Fields(norm.NFD.String(shaped)), " ")
}

// sameName reports whether two names look alike. Fonts draw a blank as a space or as nothing, so it tries both.
func sameName(a, b string) bool {
	return strings.EqualFold(asDrawn(a, ' '), asDrawn(b, ' ')) || strings.EqualFold(asDrawn(a, -1), asDrawn(b, -1))
}

func nameTaken(seats []seat, name string) bool {
	return slices.ContainsFunc(seats, func(s seat) bool { return sameName(cmp.Or(s.Name, s.Reserved), name) })
}

// freeName returns the first of name, name-2, name-3 that no seat has.
func freeName(seats []seat, name string) string {
	free := name
	for n := 2; nameTaken(seats, free); n++ {
		free = name + "-" + strconv.Itoa(n)
	}
	return free
}
