package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// choices returns what a seat may play. Moves are both offered and accepted from this one list.
func (s *Session) choices(seat int) []Choice {
	if !s.IsToAct(seat) {
		return []Choice{}
	}
	choices := s.state.Choices(seat)
	for i := range choices {
		choices[i].Turn = s.data.Turn
	}
	return choices
}

// matchChoice returns the choice that a move picks, with the move's own value for
// each argument that has a range. It reports false if the move matches none.
func matchChoice(choices []Choice, move Move) (Choice, bool) {
	for _, choice := range choices {
		if choice.matches(move) {
			return choice.withArgsOf(move), true
		}
	}
	return Choice{}, false
}

// judge returns the choice that a move picks, or a refusal that says why it is not legal.
func (s *Session) judge(seat int, move Move) (Choice, *Error) {
	choices := s.state.Choices(seat)
	if choice, ok := matchChoice(choices, move); ok {
		return choice, nil
	}
	named := slices.DeleteFunc(slices.Clone(choices), func(c Choice) bool { return c.Name != move.Name })
	if len(named) == 0 {
		return Choice{}, s.refuseName(seat, move.Name, choices)
	}
	return Choice{}, refuseArgs(move, named)
}

// matches reports whether a move picks this choice. It ignores any argument that the choice does not have.
func (c Choice) matches(move Move) bool {
	if c.Name != move.Name {
		return false
	}
	for name := range c.Args {
		if value, given := move.Args[name]; !given || !c.allows(name, value) {
			return false
		}
	}
	for name, implied := range c.Implied {
		if value, given := move.Args[name]; (given && value != implied) || slices.Contains(move.NotNumbers, name) {
			return false
		}
	}
	return true
}

func (c Choice) allows(name string, value int) bool {
	least, most := c.Range(name)
	return value >= least && value <= most
}

func (c Choice) withArgsOf(move Move) Choice {
	if c.Max != 0 || len(c.Most) > 0 {
		args := make(Args, len(c.Args))
		for name := range c.Args {
			args[name] = move.Args[name]
		}
		c.Args = args
	}
	return c
}

func (s *Session) refuseName(seat int, name string, choices []Choice) *Error {
	var names []string
	for _, choice := range choices {
		if !slices.Contains(names, choice.Name) {
			names = append(names, choice.Name)
		}
	}
	if name == "" {
		return Errorf(Invalid, `"action" is missing. Choose %s.`, listWithOr(names))
	}
	if explainer, ok := s.state.(Explainer); ok {
		if why := explainer.WhyNot(seat, name); why != "" {
			return Errorf(IllegalAction, "You cannot %s: %s. Choose %s.", strings.Trim(Quote(name), `"`), why, listWithOr(names))
		}
	}
	return Errorf(IllegalAction, "%s is not an action that you can take now. Choose %s.", Quote(name), listWithOr(names))
}

// refuseArgs explains a move whose name is on offer but whose arguments are not.
func refuseArgs(move Move, named []Choice) *Error {
	first := named[0]
	for _, name := range first.Args.names() {
		value, given := move.Args[name]
		switch allowed := allowedValues(named, name); {
		case slices.Contains(move.NotNumbers, name):
			return Errorf(Invalid, "%q must be a whole number: %s.", name, allowed)
		case !given:
			return Errorf(IllegalAction, "To %s, give %q as well: %s.", move.Name, name, allowed)
		case !slices.ContainsFunc(named, func(c Choice) bool { return c.allows(name, value) }):
			return Errorf(IllegalAction, "You cannot %s with %q %d. It must be %s.", move.Name, name, value, allowed)
		}
	}
	for _, name := range first.Implied.names() {
		advice := fmt.Sprintf("Leave it out, or send %d.", first.Implied[name])
		if slices.Contains(move.NotNumbers, name) {
			return Errorf(Invalid, "%q must be a whole number. %s", name, advice)
		}
		if value, given := move.Args[name]; given && value != first.Implied[name] {
			return Errorf(IllegalAction, "You cannot %s with %q %d: it is fixed. %s", move.Name, name, value, advice)
		}
	}
	return refuseTogether(move, named)
}

// refuseTogether explains arguments that are each on offer, but not in one choice.
func refuseTogether(move Move, named []Choice) *Error {
	for _, name := range named[0].Ranged() {
		fitting := slices.DeleteFunc(slices.Clone(named), func(c Choice) bool {
			return slices.ContainsFunc(c.Args.names(), func(other string) bool { return other != name && !c.allows(other, move.Args[other]) })
		})
		if len(fitting) > 0 {
			return Errorf(IllegalAction, "You cannot %s with those arguments together. With the others as they are, %q must be %s.", move.Name, name, allowedValues(fitting, name))
		}
	}
	return Errorf(IllegalAction, "You cannot %s with those arguments together. Choose one of the legal actions.", move.Name)
}

func allowedValues(choices []Choice, name string) string {
	var values []string
	for _, choice := range choices {
		least, most := choice.Range(name)
		value := strconv.Itoa(least)
		if most != least {
			value = fmt.Sprintf("from %d to %d", least, most)
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return listWithOr(values)
}

func seatList(seats []int) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = "seat " + strconv.Itoa(seat)
	}
	return strings.Join(names, " and ")
}
