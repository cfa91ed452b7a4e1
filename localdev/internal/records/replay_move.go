package records

import (
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// playMove checks a move and plays it.
func (r *replay) playMove(step engine.Step) error {
	if err := r.checkMove(step); err != nil {
		return err
	}
	if r.beforeMove != nil {
		r.beforeMove(step)
	}
	r.moves, r.moverVoice = r.moves+1, r.voiceOf(step.Seat)
	if !step.Timeout {
		r.missed[step.Seat] = 0
	} else if r.missed[step.Seat]++; r.missed[step.Seat] == missesUntilAway {
		r.expected = append(r.expected, engine.Step{Kind: engine.KindAway, Seat: step.Seat})
	}
	r.expectAnnounced(engine.Apply(r.state, &r.table, step.Seat, *step.Action))
	return nil
}

func (r *replay) checkMove(step engine.Step) error {
	where := stepLabel(step)
	if toAct := r.state.ToAct(); !slices.Contains(toAct, step.Seat) {
		return differs(where, "seat is %d, expected one of %s", step.Seat, show(toAct))
	}
	choices := r.state.Choices(step.Seat)
	if step.Action == nil || !slices.ContainsFunc(choices, func(c engine.Choice) bool { return matchesChoice(*step.Action, c) }) {
		return differs(where, "action is %s, expected one of %s", show(step.Action), showChoices(choices))
	}
	isBot := r.record.Session.Seats[step.Seat-1].Bot != ""
	switch {
	case step.Timeout && isBot:
		return differs(where, "timeout is true, but a house bot misses no deadline")
	case step.Timeout && (step.Fallback || step.Note != "" || step.Removed):
		return differs(where, "timeout is true, but the move has a note or is a fallback")
	case step.Timeout:
		return checkSame(where, "the timeout's action", step.Action, r.state.Default(step.Seat))
	case r.isAway(step.Seat):
		return differs(where, "timeout is false, but seat %d is away", step.Seat)
	}
	return nil
}

// matchesChoice reports whether an action is just what the engine stores for a choice.
func matchesChoice(action engine.Action, choice engine.Choice) bool {
	args := maps.Clone(choice.Args)
	for _, name := range choice.Ranged() {
		least, most := choice.Range(name)
		args[name] = min(max(action.Args[name], least), most)
	}
	return action.Name == choice.Name && maps.Equal(action.Args, args)
}

func showChoices(choices []engine.Choice) string {
	offers := make([]any, len(choices))
	for i, choice := range choices {
		offer, _ := asDecodedJSON(choice).(map[string]any)
		delete(offer, "turn")
		offers[i] = offer
	}
	return show(offers)
}
