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
	stepFields = []string{"seq", "at", "kind", "action", "timeout", "fallback", "note", "text", "to", "asides", "audience"}
)

// checkNames checks that no argument or fact has the name of one of the engine's own JSON fields.
func checkNames(p *playthrough, moves int) error {
	at := p.positions[moves]
	for _, seat := range at.toAct() {
		for _, choice := range at.Offer(seat).LegalActions {
			if err := checkArgumentNames(choice); err != nil {
				return err
			}
		}
	}
	for _, step := range p.unhiddenSteps(at.steps) {
		for _, part := range append([]engine.Step{step}, step.Asides...) {
			if err := checkFactNames(part); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkArgumentNames(choice engine.Choice) error {
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(choice.Args)), maps.Keys(choice.Implied)) {
		if slices.Contains(moveFields, name) || name != strings.ToLower(name) || strings.HasSuffix(name, "_max") {
			return fmt.Errorf("the argument %q must be in lower case, not end in _max, and be none of %v", name, moveFields)
		}
	}
	for name := range choice.Most {
		if _, ok := choice.Args[name]; !ok {
			return fmt.Errorf("%q is in a choice's Most, so its least value must be in Args", name)
		}
	}
	return nil
}

func checkFactNames(step engine.Step) error {
	if step.Facts == nil {
		return nil
	}
	var facts map[string]any
	if err := errors.Join(json.Unmarshal(step.Facts, &facts), json.Unmarshal([]byte(toJSON(step)), &engine.Step{})); err != nil {
		return fmt.Errorf("a client cannot read the step %s: %w", toJSON(step), err)
	}
	for _, name := range stepFields {
		if _, taken := facts[name]; taken {
			return fmt.Errorf("a %q step has a fact named %q, and none may be one of %v", step.Kind, name, stepFields)
		}
	}
	return nil
}
