package tools

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// decode reads a tool's arguments. It passes over fields that a host adds of its
// own, but refuses one that looks like a misspelling of one of the tool's.
func decode(arguments json.RawMessage, into any) error {
	if len(arguments) == 0 {
		return nil
	}
	arguments = unquoted(arguments)
	var fields map[string]json.RawMessage
	if err := cmp.Or(json.Unmarshal(arguments, &fields), json.Unmarshal(arguments, into)); err != nil {
		return explainJSONError(err)
	}
	known := fieldNames(reflect.TypeOf(into).Elem())
	given := map[string]bool{}
	for name := range fields {
		given[strings.ToLower(name)] = true
	}
	for name, value := range fields {
		for _, meant := range known {
			if !given[meant] && !slices.Contains(known, strings.ToLower(name)) && isMisspellingOf(meant, strings.ToLower(name), value) {
				return fmt.Errorf("there is no argument %s: use %q, or leave it out", engine.Quote(name), meant)
			}
		}
	}
	return nil
}

// explainJSONError leaves the names of Go's types out of an error.
func explainJSONError(err error) error {
	switch mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case !ok:
		return fmt.Errorf("read the arguments: %w", err)
	case mistyped.Field == "":
		return errors.New("the arguments must be one JSON object")
	default:
		return fmt.Errorf("%q cannot take a JSON %s: see the tool's schema", mistyped.Field, mistyped.Value)
	}
}

func fieldNames(t reflect.Type) (names []string) {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}

var (
	namesAWhisper = regexp.MustCompile(`^(?:too?|ot|t0)(?:$|[^a-z])|whisper|recipient|receiver|listener|private`)
	namesASeat    = regexp.MustCompile(`seat|target|player`)
	seatNumber    = regexp.MustCompile(`^"?[1-9]0?"?$`)
)

// isMisspellingOf counts any field that may name a listener as a misspelt "to", since
// dropping it would make a whisper public.
func isMisspellingOf(meant, name string, value json.RawMessage) bool {
	if meant == "to" {
		return string(value) != "null" && (namesAWhisper.MatchString(name) || namesASeat.MatchString(name) || seatNumber.Match(value))
	}
	bare := strings.NewReplacer("_", "", "-", "", " ", "")
	return strings.TrimSuffix(bare.Replace(name), "s") == strings.TrimSuffix(bare.Replace(meant), "s")
}

// unquoted undoes the way in which some hosts send a list or an object: as JSON inside a string.
func unquoted(data []byte) []byte {
	var text string
	if json.Unmarshal(data, &text) != nil || !json.Valid([]byte(text)) {
		return data
	}
	return []byte(text)
}

// names is a list of words, or a string of them parted by commas.
type names []string

func (n *names) UnmarshalJSON(data []byte) error {
	var text string
	if data = unquoted(data); json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*[]string)(n))
	}
	*n = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", []'", r) })
	return nil
}

// options is an object of whole numbers.
type options map[string]*number

func (o *options) UnmarshalJSON(data []byte) error {
	if string(data) == `""` {
		return nil
	}
	return json.Unmarshal(unquoted(data), (*map[string]*number)(o))
}

// number is a whole number, written as 2, 2.0 or "2".
type number int

func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	value, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(string(data), `" `), ".0"))
	if err != nil {
		return fmt.Errorf("%.60s is not a whole number", data)
	}
	*n = number(value)
	return nil
}

// take moves a field, in whatever letter case, out of a move and into a variable.
func take(fields map[string]json.RawMessage, name string, into any) error {
	for key, value := range fields {
		if !strings.EqualFold(strings.TrimSpace(key), name) {
			continue
		}
		delete(fields, key)
		if err := json.Unmarshal(value, into); err != nil {
			return fmt.Errorf("read %q: %w", name, err)
		}
	}
	return nil
}

// word is a keyword, in any letter case.
type word string

func wordOf(text string) word { return word(strings.ToLower(strings.TrimSpace(text))) }

func (w *word) UnmarshalText(text []byte) error {
	*w = wordOf(string(text))
	return nil
}
