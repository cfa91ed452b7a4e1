package gametest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
)

// checkDeclared checks that Checks says what the game hides. Otherwise the checks of
// secrets could pass with nothing to check.
func checkDeclared(played []*playthrough) error {
	return errors.Join(checkRollsDeclared(played), eachPosition(checkChoicesDeclared)(played), eachPosition(checkNothingHidden)(played))
}

// checkRollsDeclared checks that a game that rolls says who may know its rolls.
func checkRollsDeclared(played []*playthrough) error {
	checks := played[0].checks
	if checks.HidesNothing && (checks.KnownRolls != nil || checks.HiddenRolls != nil) {
		return errors.New("Checks.HidesNothing is set, and yet Checks says who may know the rolls")
	}
	if checks.HidesNothing || checks.KnownRolls != nil {
		return nil
	}
	example := ""
	for _, p := range played {
		var steps []engine.Step
		var rolls []engine.Roll
		for moves, at := range p.positions {
			if rolls = append(rolls, p.rolls[moves]...); len(rolls) > 0 {
				example = rolls[0].Label
			}
			if checks.HiddenRolls == nil {
				continue
			}
			steps = append(steps, p.unhiddenSteps(at.steps)...)
			if len(slices.DeleteFunc(slices.Clone(rolls), p.knownTo(engine.Spectator, steps))) > 0 {
				return nil
			}
		}
	}
	if example == "" {
		return nil
	}
	return fmt.Errorf("the game rolls %q, and nothing says who may know its rolls; set Checks.KnownRolls, or Checks.HidesNothing", example)
}

// checkNothingHidden checks that, if HidesNothing is set, no seat sees more than a spectator.
func checkNothingHidden(p *playthrough, moves int) error {
	if !p.checks.HidesNothing {
		return nil
	}
	at := p.positions[moves]
	public := toJSON(at.View(engine.Spectator).State)
	for _, seat := range p.viewers(engine.Spectator) {
		isTold := slices.ContainsFunc(at.stepsSeenBy(seat), func(step engine.Step) bool { return len(step.Asides) > 0 })
		if isTold || toJSON(at.View(seat).State) != public {
			return fmt.Errorf("Checks.HidesNothing is set, but seat %d sees what a spectator does not; use Checks.KnownRolls and Checks.OpenChoices instead", seat)
		}
	}
	return nil
}

// checkChoicesDeclared checks that choices made at the same time are Secret, or declared open.
func checkChoicesDeclared(p *playthrough, moves int) error {
	toAct := p.positions[moves].toAct()
	for _, seat := range toAct {
		for _, choice := range p.positions[moves].Offer(seat).LegalActions {
			switch {
			case p.checks.HidesNothing && isSecret(choice):
				return fmt.Errorf("Checks.HidesNothing is set, but %q is a secret choice", choice.Name)
			case !p.checks.HidesNothing && !isSecret(choice) && len(toAct) > 1 && !slices.Contains(p.checks.OpenChoices, choice.Name):
				return fmt.Errorf("seats %v choose at once, and the others would see %q at once; make the choice Secret, list it in Checks.OpenChoices, or set Checks.HidesNothing", toAct, choice.Name)
			}
		}
	}
	return nil
}
