package records

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// comparison finds the first difference between two JSON values. It passes over
// fields that only the record has, since a later release may have added them.
type comparison struct {
	where string

	// required says whether the record must have a field that the replay has.
	required func(field string) bool
}

// same compares two values, of which the record may leave out no part.
func same(where, path string, recorded, expected any) error {
	return comparison{where, func(string) bool { return true }}.compare(path, generic(recorded), generic(expected))
}

func (c comparison) compare(path string, recorded, expected any) error {
	switch want := expected.(type) {
	case map[string]any:
		if got, ok := recorded.(map[string]any); ok && (len(got) > 0 || len(want) == 0) {
			return c.compareFields(path, got, want)
		}
	case []any:
		if got, ok := recorded.([]any); ok && len(got) == len(want) {
			for i := range want {
				if err := c.compare(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]); err != nil {
					return err
				}
			}
			return nil
		}
	default:
		if recorded == expected {
			return nil
		}
	}
	if path == "" {
		path = "its content"
	}
	return differs(c.where, "%s is %s, expected %s", path, show(recorded), show(expected))
}

func (c comparison) compareFields(path string, recorded, expected map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		field := strings.TrimPrefix(path+"."+name, ".")
		if got, ok := recorded[name]; ok {
			if err := c.compare(field, got, expected[name]); err != nil {
				return err
			}
		} else if c.required(name) {
			return differs(c.where, "%s is missing, expected %s", field, show(expected[name]))
		}
	}
	return nil
}

// fieldSet holds the names of the fields that a record uses. A game's field that
// it never uses is taken to be newer than the record.
type fieldSet map[string]bool

func (s fieldSet) has(name string) bool { return s[name] }

func (s fieldSet) with(value any) fieldSet {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			s[name] = true
			s.with(inner)
		}
	case []any:
		for _, inner := range value {
			s.with(inner)
		}
	}
	return s
}

// generic returns a value as JSON decodes it, or nil if it has no JSON.
func generic(value any) (decoded any) {
	if data, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(data, &decoded) // It was encoded just now.
	}
	return decoded
}

// show writes a value as JSON, cut short and safe for a terminal.
func show(value any) string {
	const most = 120
	data, _ := json.Marshal(value) // What was decoded from JSON encodes again.
	text := []rune(printable(string(data)))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
