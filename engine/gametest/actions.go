package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// The fields that stand beside an action's arguments, and beside a step's facts.
var (
	moveFields = []string{"action", "turn", "say", "to", "note", "fallback", "min", "max"}
	stepFields = []string{"seq", "at", "kind"}
)

// probes returns actions to try: every name that the game has, one that it has
// not, and each choice with its arguments left out, at their limits and past them.
func (p *playthrough) probes(choices []engine.Choice) []engine.Action {
	probes := append(slices.Clone(p.vocabulary), engine.Action{Name: "no-such-action"})
	for _, choice := range choices {
		probes = append(probes, choice.Action, engine.Action{Name: choice.Name})
		for _, args := range []engine.Args{choice.Args, choice.Implied} {
			for _, name := range slices.Sorted(maps.Keys(args)) {
				for _, value := range []int{-1, args[name] - 1, args[name], args[name] + 1, choice.Max, choice.Max + 1} {
					probes = append(probes, withArg(choice.Action, name, value))
				}
			}
		}
	}
	return probes
}

func withArg(action engine.Action, name string, value int) engine.Action {
	args := engine.Args{}
	maps.Copy(args, action.Args)
	args[name] = value
	return engine.Action{Name: action.Name, Args: args}
}

// covers reads a choice as a player would, apart from the engine's own judge.
func covers(choice engine.Choice, action engine.Action) bool {
	for name, listed := range choice.Args {
		least, most := listed, listed
		if name == engine.Amount && choice.Max != 0 {
			least, most = choice.Min, choice.Max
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

func (at position) try(seat int, action engine.Action) error {
	_, err := at.after(seatMove{seat, engine.Move{Action: action}})
	return err
}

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
			listed := slices.ContainsFunc(choices, func(choice engine.Choice) bool { return covers(choice, action) })
			if err := at.try(seat, action); listed != (err == nil) {
				return fmt.Errorf("seat %d is offered %s, and %s gave the error: %w", seat, toJSON(choices), toJSON(action), err)
			}
		}
	}
	return nil
}

func checkDefault(p *playthrough, moves int) error {
	at := p.positions[moves]
	session, raw := at.Expire(engine.Spectator, at.Deadline())
	steps := position{Session: session, steps: raw}.wholeSteps()
	for i, seat := range at.toAct() {
		action := at.View(seat).DefaultAction.Action
		if err := at.try(seat, action); err != nil {
			return fmt.Errorf("the default of seat %d is refused: %w", seat, err)
		}
		// The first default may change what is open to the other seats.
		if i == 0 && (len(steps) == 0 || !steps[0].Timeout || toJSON(steps[0].Action) != toJSON(action)) {
			return fmt.Errorf("seat %d was promised %s, but the deadline gave %s", seat, toJSON(action), toJSON(steps))
		}
	}
	return nil
}

func checkNames(p *playthrough, moves int) error {
	at := p.positions[moves]
	for _, seat := range at.toAct() {
		for _, choice := range at.View(seat).LegalActions {
			for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(choice.Args)), maps.Keys(choice.Implied)) {
				if slices.Contains(moveFields, name) || name != strings.ToLower(name) {
					return fmt.Errorf("the argument %q must be in lower case, and none of %v", name, moveFields)
				}
			}
		}
	}
	for _, step := range at.wholeSteps() {
		var facts map[string]any
		if step.Facts == nil {
			continue
		}
		if err := errors.Join(json.Unmarshal(step.Facts, &facts), json.Unmarshal([]byte(toJSON(step)), &engine.Step{})); err != nil {
			return fmt.Errorf("a client cannot read the step %s: %w", toJSON(step), err)
		}
		for _, name := range stepFields {
			if _, taken := facts[name]; taken {
				return fmt.Errorf("a %q step has a fact named %q, as one of its own fields is", step.Kind, name)
			}
		}
	}
	return nil
}

// checkBots gives each bot its view as the engine would, and as a client would.
func checkBots(p *playthrough, moves int) error {
	at, info, rng := p.positions[moves], p.game.Info(), p.random()
	for _, seat := range at.toAct() {
		direct, decoded := at.View(seat), &engine.View{}
		if err := json.Unmarshal([]byte(toJSON(direct)), decoded); err != nil {
			return fmt.Errorf("a client cannot read the view of seat %d: %w", seat, err)
		}
		direct.Text = ""
		for _, name := range info.BotNames() {
			for _, view := range []*engine.View{direct, decoded} {
				if err := at.try(seat, info.Bot(name)(view, rng)); err != nil {
					return fmt.Errorf("the bot %q in seat %d was refused: %w", name, seat, err)
				}
			}
		}
	}
	return nil
}
