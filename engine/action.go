package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Amount names the argument whose range a Choice gives in Min and Max.
const Amount = "amount"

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

// Choice is an action on offer. Its JSON can be posted back as a move.
type Choice struct {
	Action

	// Min and Max, when Max is not 0, let the player give any Amount between
	// them. Args then holds Min.
	Min, Max int

	// Most lets the player give any value of an argument, from the one in Args
	// up to the one here. In JSON it is the argument's name with _max added.
	Most Args

	// Turn is the turn that the offer is for. The engine fills it in.
	Turn int

	// Implied are arguments that go without saying, such as the size of a
	// fixed-limit bet. A move may leave them out, but not contradict them.
	Implied Args

	// Secret hides the arguments from other seats until the session ends, and
	// the name too if the seat had secret choices of several names.
	Secret bool

	// ShownAs makes the choice Secret, and is the name that other seats see. Set
	// it where the names on offer would tell one seat's secret from another's.
	ShownAs string
}

// maxSuffix marks the top of an argument's range in JSON.
const maxSuffix = "_max"

// Range returns the least and the most that a player may give for an argument.
func (c Choice) Range(name string) (least, most int) {
	if name == Amount && c.Max != 0 {
		return c.Min, c.Max
	}
	if most, ok := c.Most[name]; ok {
		return c.Args[name], most
	}
	return c.Args[name], c.Args[name]
}

// Ranged lists, in alphabetical order, the arguments that are left to the player.
func (c Choice) Ranged() []string {
	if c.Max == 0 && len(c.Most) == 0 {
		return nil
	}
	return slices.DeleteFunc(c.Args.names(), func(name string) bool {
		_, ok := c.Most[name]
		return !ok && (name != Amount || c.Max == 0)
	})
}

// Move returns the move that takes this choice as it stands.
func (c Choice) Move() Move {
	return Move{Action: c.Action, Turn: &c.Turn}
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
	return append(a.appendOpen(make([]byte, 0, 48)), '}'), nil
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

// MarshalJSON writes the choice as a move, with its range if it has one.
func (c Choice) MarshalJSON() ([]byte, error) {
	out := c.appendOpen(make([]byte, 0, 64))
	for _, name := range c.Ranged() {
		if least, most := c.Range(name); name == Amount && most != 0 {
			out = appendInt(appendInt(out, "min", least), "max", most)
		} else {
			out = appendInt(out, name+maxSuffix, most)
		}
	}
	return append(appendInt(out, "turn", c.Turn), '}'), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var action Action
	if err := action.UnmarshalJSON(data); err != nil {
		return err
	}
	args := action.Args
	*c = Choice{Action: action, Min: args["min"], Max: args["max"], Turn: args["turn"]}
	delete(args, "min")
	delete(args, "max")
	delete(args, "turn")
	c.Most = args.cutRanges()
	if len(args) == 0 {
		c.Args = nil
	}
	return nil
}

// MarshalJSON writes the body of a request to move.
func (m Move) MarshalJSON() ([]byte, error) {
	out := m.appendOpen(make([]byte, 0, 64))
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

// cutRanges takes out the tops of ranges, and returns them by their arguments' names.
func (a Args) cutRanges() (most Args) {
	for field, value := range a {
		name, isTop := strings.CutSuffix(field, maxSuffix)
		if _, isArgument := a[name]; isTop && isArgument {
			if most == nil {
				most = Args{}
			}
			most[name] = value
		}
	}
	for name := range most {
		delete(a, name+maxSuffix)
	}
	return most
}

// appendOpen writes the action as a JSON object that is not yet closed.
func (a Action) appendOpen(out []byte) []byte {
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
