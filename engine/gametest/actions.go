package gametest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// probes returns actions to try: every name that the game has, one that it has
// not, and each choice with its arguments left out, at their limits and past them.
func (p *playthrough) probes(choices []engine.Choice) []engine.Action {
	probes := append(slices.Clone(p.offered), engine.Action{Name: "no-such-action"})
	for _, choice := range choices {
		probes = append(probes, choice.Action, engine.Action{Name: choice.Name})
		for _, args := range []engine.Args{choice.Args, choice.Implied} {
			for _, name := range slices.Sorted(maps.Keys(args)) {
				_, most := choice.Range(name)
				for _, value := range []int{-1, args[name] - 1, args[name], args[name] + 1, most, most + 1} {
					probes = append(probes, withArg(choice.Action, name, value))
				}
			}
		}
	}
	isProbed := map[string]bool{}
	return slices.DeleteFunc(probes, func(action engine.Action) bool {
		written, _ := action.MarshalJSON()
		isRepeat := isProbed[string(written)]
		isProbed[string(written)] = true
		return isRepeat
	})
}

func withArg(action engine.Action, name string, value int) engine.Action {
	args := engine.Args{}
	maps.Copy(args, action.Args)
	args[name] = value
	return engine.Action{Name: action.Name, Args: args}
}

// allows reports whether a choice permits an action. It reads the choice as a player
// would, and shares no code with the engine's judge, which it is used to check.
func allows(choice engine.Choice, action engine.Action) bool {
	for name, listed := range choice.Args {
		least, most := listed, listed
		if name == engine.Amount && choice.Max != 0 {
			least, most = choice.Min, choice.Max
		} else if top, isRanged := choice.Most[name]; isRanged {
			most = top
		}
		if value, given := action.Args[name]; !given || value < least || value > most {
			return false
		}
	}
	for name, implied := range choice.Implied {
		if value, given := action.Args[name]; given && value != implied {
			return false
		}
	}
	return choice.Name == action.Name
}

// checkActions checks that each seat's listed actions are accepted, and that no others are.
func checkActions(p *playthrough, moves int) error {
	at := p.positions[moves]
	for _, seat := range p.viewers(engine.Spectator) {
		choices := at.View(seat).LegalActions
		for _, choice := range choices {
			if _, err := at.after(seatMove{seat, choice.Move()}); err != nil {
				return fmt.Errorf("seat %d cannot post back %s: %w", seat, toJSON(choice), err)
			}
		}
		for _, action := range p.probes(choices) {
			listed := slices.ContainsFunc(choices, func(choice engine.Choice) bool { return allows(choice, action) })
			if err := at.try(seat, action); listed != (err == nil) {
				return fmt.Errorf("seat %d is offered %s, and %s gave the error: %w", seat, toJSON(choices), toJSON(action), err)
			}
		}
	}
	return nil
}

// withMaxArgs returns a choice's action with each ranged argument at its greatest value.
func withMaxArgs(choice engine.Choice) engine.Action {
	action := choice.Action
	for _, name := range choice.Ranged() {
		_, most := choice.Range(name)
		action = withArg(action, name, most)
	}
	return action
}
