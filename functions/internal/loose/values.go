package loose

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
)

// OptionalText takes a string exactly as it was sent. A number is read as its digits.
func (o *Object) OptionalText(name string) *string {
	switch value := o.take(name); value.Kind() {
	case '"', '0':
		return new(literal(value))
	case jsontext.KindInvalid:
		return nil
	}
	o.Refuse(name, "must be a string")
	return nil
}

// Text is OptionalText with "" for a field left out. It may go by any one of
// several names, the usual one first.
func (o *Object) Text(names ...string) string {
	text, from := "", ""
	for _, name := range names {
		other := o.OptionalText(name)
		if other == nil || *other == "" {
			continue
		}
		if text != "" && text != *other {
			o.Refuse(from, "and %q mean the same, and differ here. Send only one", name)
		}
		text, from = *other, name
	}
	return text
}

// Name takes a string without the spaces around it.
func (o *Object) Name(name string) string { return strings.TrimSpace(o.Text(name)) }

// Word takes a keyword, in any letter case.
func (o *Object) Word(name string) string { return word(o.Text(name)) }

func word(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Int takes a whole number, written as 2, 2.0 or "2".
func (o *Object) Int(name string) *int {
	value := o.take(name)
	if value == nil {
		return nil
	}
	number, ok := wholeNumber(value)
	if !ok {
		o.Refuse(name, "must be a whole number, not %s", engine.Quote(literal(value)))
		return nil
	}
	return &number
}

// Bool takes true or false, quoted or not.
func (o *Object) Bool(name string) *bool {
	value := o.take(name)
	if value == nil {
		return nil
	}
	text := word(literal(value))
	if text != "true" && text != "false" {
		o.Refuse(name, "must be true or false, not %s", engine.Quote(literal(value)))
		return nil
	}
	return new(text == "true")
}

// Flag is Bool with false for a field left out.
func (o *Object) Flag(name string) bool {
	flag := o.Bool(name)
	return flag != nil && *flag
}

// Time takes a time as RFC 3339 writes it. One with no zone could mean any of many, and is refused.
func (o *Object) Time(name string) *engine.Time {
	text := o.Name(name)
	if text == "" {
		return nil
	}
	at, err := time.Parse(time.RFC3339, strings.ToUpper(strings.Replace(text, " ", "T", 1)))
	if err != nil {
		o.Refuse(name, `must be a time with its zone, such as "2030-01-31T18:00:00Z", not %s`, engine.Quote(text))
		return nil
	}
	return &engine.Time{Time: at.Truncate(time.Millisecond)}
}

// quotedNumber matches a whole number in a string. It leaves out "1.000", which is a
// thousand in much of the world.
var quotedNumber = regexp.MustCompile(`^[+-]?[0-9]+(\.00?)?$`)

func wholeNumber(value jsontext.Value) (int, bool) {
	text := strings.TrimSpace(literal(value))
	if value.Kind() != '0' && !quotedNumber.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) >= 1<<53 {
		return 0, false
	}
	return int(number), true
}

// literal returns a string's contents, or any other value as it was written.
func literal(value jsontext.Value) string {
	if value.Kind() != '"' {
		return string(value)
	}
	text, _ := jsontext.AppendUnquote(nil, value) // The whole body has been checked.
	return string(text)
}
