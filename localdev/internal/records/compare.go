package records

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// checkSame compares two values as JSON, and returns ErrDiffers with the first difference.
// It ignores fields that only the record has, since a later release may have added them.
func checkSame(where, path string, recorded, expected any) error {
	return compare(where, path, asDecodedJSON(recorded), asDecodedJSON(expected))
}

func compare(where, path string, recorded, expected any) error {
	switch want := expected.(type) {
	case map[string]any:
		if got, ok := recorded.(map[string]any); ok && (len(got) > 0 || len(want) == 0) {
			return compareFields(where, path, got, want)
		}
	case []any:
		if got, ok := recorded.([]any); ok && len(got) == len(want) {
			for i := range want {
				if err := compare(where, fmt.Sprintf("%s[%d]", path, i), got[i], want[i]); err != nil {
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
	return differs(where, "%s is %s, expected %s", path, show(recorded), show(expected))
}

func compareFields(where, path string, recorded, expected map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		field := strings.TrimPrefix(path+"."+name, ".")
		got, ok := recorded[name]
		if !ok {
			return differs(where, "%s is missing, expected %s", field, show(expected[name]))
		}
		if err := compare(where, field, got, expected[name]); err != nil {
			return err
		}
	}
	return nil
}

// asDecodedJSON returns a value as JSON decodes it, or nil if it has no JSON.
func asDecodedJSON(value any) (decoded any) {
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
