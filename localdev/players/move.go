package players

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	strictjson "github.com/go-json-experiment/json"

	"github.com/parlor/parlor/engine"
)

// maxText is the server's limit on a say or a note, in characters.
const maxText = 2000

// move is a player's own JSON object. Only the server judges it, so that a move
// means here just what it would mean over HTTP.
type move map[string]json.RawMessage

// parseMove decodes one JSON object. It refuses a repeated key, which a map would otherwise hide.
func parseMove(data []byte) (move, error) {
	var fields move
	err := strictjson.Unmarshal(data, &fields)
	return fields, err
}

func moveOf(typed engine.Move) move {
	data, _ := typed.MarshalJSON() // It cannot fail, and writes one object.
	fields, _ := parseMove(data)
	return fields
}

func isNamed(key, name string) bool { return strings.EqualFold(strings.TrimSpace(key), name) }

// get returns a field in any letter case, or nil.
func (m move) get(name string) json.RawMessage {
	for key, value := range m {
		if isNamed(key, name) && string(value) != "null" {
			return value
		}
	}
	return nil
}

// take removes a field in every letter case, and returns it.
func (m move) take(name string) json.RawMessage {
	value := m.get(name)
	for key := range m {
		if isNamed(key, name) {
			delete(m, key)
		}
	}
	return value
}

// takeText is take, with "" for anything but a string.
func (m move) takeText(name string) string {
	var text string
	_ = json.Unmarshal(m.take(name), &text)
	return strings.TrimSpace(text)
}

func (m move) setText(name, text string) {
	if text != "" {
		m[name], _ = json.Marshal(text) // A string always encodes.
	}
}

func (m move) setMessage(message engine.Message) {
	if m.setText("say", message.Text); message.To != 0 {
		m["to"] = strconv.AppendInt(nil, int64(message.To), 10)
	}
}

// silence takes the talk out of a move.
func (m move) silence() {
	for _, name := range []string{"say", "message", "to"} {
		m.take(name)
	}
}

// action returns the action's name as the server reads it, or "".
func (m move) action() string {
	var name string
	_ = json.Unmarshal(m.get("action"), &name)
	return strings.ToLower(strings.TrimSpace(name))
}

// notAnArgument matches a move's other numbers, and the ends of a range, which a reply may copy from a choice.
var notAnArgument = regexp.MustCompile(`(?i)^\s*(?:turn|to|min|max|\w+_max)\s*$`)

// numbers returns the values of the action's arguments, in the order of their names.
func (m move) numbers() (values []string) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		value := strings.Trim(string(m[key]), `" `)
		if _, err := strconv.ParseFloat(value, 64); err == nil && !notAnArgument.MatchString(key) {
			values = append(values, value)
		}
	}
	return values
}

func sameMove(a, b move) bool {
	return a.action() == b.action() && slices.Equal(a.numbers(), b.numbers())
}

// keepStart cuts a text to the server's limit, and keeps its start.
func keepStart(text string) string {
	if runes := []rune(text); len(runes) > maxText {
		return string(runes[:maxText-1]) + "…"
	}
	return text
}

// keepEnd cuts a text to the server's limit, and keeps its end, where reasoning comes to
// its conclusion.
func keepEnd(text string) string {
	if runes := []rune(text); len(runes) > maxText {
		return "…" + string(runes[len(runes)-maxText+1:])
	}
	return text
}
