package records

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/engine"
)

const (
	formulaSigns = "=+@＝＋－＠-" // The hyphen is last, for the pattern below.
	cellBreaks   = ";\t\r\n"
)

// notPlainText matches what a spreadsheet would take for a formula, a number or
// a date, and the apostrophe that guards against those.
var notPlainText = regexp.MustCompile(`^['\t\r\n]|^[\s\pZ"]*[` + formulaSigns + `]|^[\s($.]*\d[\d\s.,:/%()\-]*$`)

// quoting doubles quotation marks, and replaces NUL, which would cut the text short in pandas.
var quoting = strings.NewReplacer(`"`, `""`, "\x00", "\ufffd")

// textCell quotes a text, and puts an apostrophe before one that a spreadsheet would not
// take as text. It always quotes, which encoding/csv cannot: a spreadsheet that also
// splits at semicolons would find a formula in the middle of bare text.
func textCell(text string) string {
	if text == "" {
		return ""
	}
	guard := ""
	if notPlainText.MatchString(text) {
		guard = "'"
	}
	return `"` + guard + quoting.Replace(guardAfterBreaks(text)) + `"`
}

// guardAfterBreaks puts an apostrophe after each semicolon, tab or line break that a
// formula follows. A spreadsheet that splits at semicolons or tabs, and not at commas,
// sees no quoted cells, and begins a cell at each of those. An apostrophe that is already
// there gets another, which lets a reader undo this.
func guardAfterBreaks(text string) string {
	if !strings.ContainsAny(text, cellBreaks) {
		return text
	}
	var reversed []rune
	var next rune
	isFormulaNext := false
	for _, r := range slices.Backward([]rune(text)) {
		if strings.ContainsRune(cellBreaks, r) && (isFormulaNext || next == '\'') && (r != '\r' || next != '\n') {
			reversed = append(reversed, '\'')
		}
		reversed, next = append(reversed, r), r
		isFormulaNext = strings.ContainsRune(formulaSigns, r) || (isFormulaNext && (r == '"' || unicode.IsSpace(r)))
	}
	slices.Reverse(reversed)
	return string(reversed)
}

func numberCell(number *int) string {
	if number == nil {
		return ""
	}
	return strconv.Itoa(*number)
}

func shareCell(share *float64) string {
	if share == nil {
		return ""
	}
	return strconv.FormatFloat(*share, 'f', 4, 64)
}

// lossCell writes a loss with every digit, so that a seat's cells add up to its total.
func lossCell(loss *float64) string {
	if loss == nil {
		return ""
	}
	return strconv.FormatFloat(*loss, 'f', -1, 64)
}

func boolCell(truth *bool) string {
	if truth == nil {
		return ""
	}
	return strconv.FormatBool(*truth)
}

func seatCell(seat int) string {
	if seat == 0 {
		return ""
	}
	return strconv.Itoa(seat)
}

func argCell(move engine.Step, name string) string {
	if value, ok := move.Action.Args[name]; ok {
		return strconv.Itoa(value)
	}
	return ""
}

func argsCell(args engine.Args) string {
	if len(args) == 0 {
		return ""
	}
	return textCell(jsonText(args))
}

// hearersCell lists the other seats that heard a private message, who may be none. It is
// empty for any other.
func hearersCell(say engine.Step) string {
	if say.Audience == nil {
		return ""
	}
	return textCell(jsonText(slices.DeleteFunc(slices.Clone(say.Audience), func(seat int) bool { return seat == say.Seat })))
}

// jsonText writes a list or an object, which no spreadsheet takes for a date or a number.
func jsonText(value any) string {
	data, _ := json.Marshal(value) // Strings and numbers always encode.
	return string(data)
}
