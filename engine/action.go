package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Args are an action's whole-number arguments, such as die or amount. Their
// names are in lower case, differ from the other fields of a Move or Choice,
// and do not end in _max.
type Args map[string]int

// Action is what a player does. In JSON its arguments stand beside its name:
// {"action":"reroll","die":2}.
type Action struct {
	Name string
	Args Args
}

// Move is an action, with all that a player may send along with it.
type Move struct {
	Action

	// Turn is the turn that the move is meant for, which makes it safe to retry.
	Turn *int

	// Say is a chat line, whispered to seat To unless that is 0.
	Say string
	To  int

	// Note is the player's reasoning, hidden from others until the end.
	Note string

	// Fallback marks a default that a client played because its model failed.
	Fallback bool

	// NotNumbers names the fields that were sent with something other than a
	// whole number. They matter only if the action takes such an argument.
	NotNumbers []string
}

// MarshalJSON writes the name and the arguments as one object.
func (a Action) MarshalJSON() ([]byte, error) {
	return append(a.appendUnclosed(make([]byte, 0, 48)), '}'), nil
}

// UnmarshalJSON reads every field but the name as an argument.
func (a *Action) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*a = Action{}
	if err := json.Unmarshal(fields["action"], &a.Name); err != nil {
		return fmt.Errorf("read an action's name: %w", err)
	}
	delete(fields, "action")
	for name, raw := range fields {
		value, err := strconv.Atoi(string(raw))
		if err != nil {
			return fmt.Errorf("an action's %q is not a whole number", name)
		}
		if a.Args == nil {
			a.Args = Args{}
		}
		a.Args[name] = value
	}
	return nil
}

// MarshalJSON writes the body of a request to move.
func (m Move) MarshalJSON() ([]byte, error) {
	out := m.appendUnclosed(make([]byte, 0, 64))
	if m.Turn != nil {
		out = appendInt(out, "turn", *m.Turn)
	}
	if m.Say != "" {
		out = appendString(append(out, `,"say":`...), m.Say)
	}
	if m.To != 0 {
		out = appendInt(out, "to", m.To)
	}
	if m.Note != "" {
		out = appendString(append(out, `,"note":`...), m.Note)
	}
	if m.Fallback {
		out = append(out, `,"fallback":true`...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads what MarshalJSON writes. The API itself reads more loosely.
func (m *Move) UnmarshalJSON(data []byte) error {
	var extras struct {
		Turn      *int
		To        int
		Say, Note string
		Fallback  bool
	}
	var fields map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(data, &extras), json.Unmarshal(data, &fields)); err != nil {
		return err
	}
	for _, name := range []string{"turn", "to", "say", "note", "fallback", "min", "max"} {
		delete(fields, name)
	}
	*m = Move{Turn: extras.Turn, To: extras.To, Say: extras.Say, Note: extras.Note, Fallback: extras.Fallback}
	err := m.Action.UnmarshalJSON(mustJSON(fields))
	m.Args.cutRanges()
	return err
}

// appendUnclosed writes the action as a JSON object that is not yet closed.
func (a Action) appendUnclosed(out []byte) []byte {
	out = appendString(append(out, `{"action":`...), a.Name)
	for _, name := range a.Args.names() {
		out = appendInt(out, name, a.Args[name])
	}
	return out
}

func (a Args) names() []string {
	names := make([]string, 0, 2) // A fixed size keeps it off the heap.
	for name := range a {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func appendInt(out []byte, name string, value int) []byte {
	out = appendString(append(out, ','), name)
	return strconv.AppendInt(append(out, ':'), int64(value), 10)
}

func appendString(out []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }) { // As names of actions and arguments are.
		return append(append(append(out, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return append(out, quoted...)
}
