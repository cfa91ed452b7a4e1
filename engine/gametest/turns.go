package gametest

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
)

// checkDefault checks that each seat's default is legal, and is what a missed deadline plays.
func checkDefault(p *playthrough, moves int) error {
	at := p.positions[moves]
	_, raw := at.Expire(engine.Spectator, at.Deadline())
	steps := p.unhiddenSteps(raw)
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

// checkTurn checks that no seat gains a choice within a turn. It may lose some.
func checkTurn(p *playthrough, moves int) error {
	at := p.positions[moves]
	if moves == 0 || p.positions[moves-1].Turn() != at.Turn() {
		return nil
	}
	for _, seat := range at.toAct() {
		before := p.positions[moves-1].Offer(seat).LegalActions
		for _, choice := range at.Offer(seat).LegalActions {
			for _, action := range []engine.Action{choice.Action, withMaxArgs(choice)} {
				if !slices.ContainsFunc(before, func(old engine.Choice) bool { return allows(old, action) }) {
					return fmt.Errorf("seat %d is newly offered %s under its old deadline; call Table.OpenTurn", seat, toJSON(action))
				}
			}
		}
	}
	return nil
}
