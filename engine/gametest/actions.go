package gametest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// probes returns actions to try: every name that the game has, one that it has
// not, and each choice with its arguments left out, at their limits and past them.
func (p *playthrough) probes(choices []engine.Choice) []engine.Action {
	probes := append(slices.Clone(p.vocabulary), engine.Action{Name: "no-such-action"})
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

// covers reads a choice as a player would, apart from the engine's own judge.
func covers(choice engine.Choice, action engine.Action) bool {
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

func (at position) try(seat int, action engine.Action) error {
	_, _, err := at.Act(seat, engine.Move{Action: action}, at.Turn(), now)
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
	_, raw := at.Expire(engine.Spectator, at.Deadline())
	steps := p.wholeSteps(raw)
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

// checkTurn lets a seat's choices dwindle within a turn, but not grow.
func checkTurn(p *playthrough, moves int) error {
	at := p.positions[moves]
	if moves == 0 || p.positions[moves-1].Turn() != at.Turn() {
		return nil
	}
	for _, seat := range at.toAct() {
		before := p.positions[moves-1].Offer(seat).LegalActions
		for _, choice := range at.Offer(seat).LegalActions {
			for _, action := range []engine.Action{choice.Action, atMost(choice)} {
				if !slices.ContainsFunc(before, func(old engine.Choice) bool { return covers(old, action) }) {
					return fmt.Errorf("seat %d is newly offered %s under its old deadline; call Table.OpenTurn", seat, toJSON(action))
				}
			}
		}
	}
	return nil
}

// atMost takes a choice with each range at its top.
func atMost(choice engine.Choice) engine.Action {
	action := choice.Action
	for _, name := range choice.Ranged() {
		_, most := choice.Range(name)
		action = withArg(action, name, most)
	}
	return action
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
				move := seatMove{seat, engine.Move{Action: info.Bot(name)(view, rng)}}
				if speaker := info.Speakers[name]; speaker != nil {
					move.Say = speaker(view, move.Action)
				}
				if _, err := at.after(at.quieted(move)); err != nil {
					return fmt.Errorf("the bot %q in seat %d was refused: %w", name, seat, err)
				}
			}
		}
	}
	return nil
}
