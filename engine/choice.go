package engine

import (
	"slices"
	"strings"
)

// Amount names the argument whose range a Choice gives in Min and Max.
const Amount = "amount"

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

	// Price is zero for a choice that costs nothing. It is not in the JSON.
	Price Price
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

// MarshalJSON writes the choice as a move, with its range if it has one.
func (c Choice) MarshalJSON() ([]byte, error) {
	out := c.appendUnclosed(make([]byte, 0, 64))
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
