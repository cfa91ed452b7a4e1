package records

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
)

// voiceOf returns how a seat may talk in the position that the replay has reached.
func (r *replay) voiceOf(seat int) engine.Voice {
	if governor, ok := r.state.(engine.Governor); ok && r.hasSeat(seat) && len(r.state.ToAct()) > 0 {
		return governor.Voice(seat)
	}
	return engine.Voice{}
}

// checkMessage checks that the table's talk and the speaker's voice allow a message, and
// that it has the right audience.
func (r *replay) checkMessage(where string, message engine.Step, voice engine.Voice) error {
	switch talk := r.record.Session.Talk; {
	case !r.hasSeat(message.Seat):
		return differs(where, "seat is %d, which is no seat", message.Seat)
	case talk == engine.TalkNone || (message.To != 0 && talk != engine.TalkWhispers):
		return differs(where, "the table's talk is %s, which does not allow it", show(talk))
	case message.To != 0 && (message.To == message.Seat || !r.hasSeat(message.To)):
		return differs(where, "to is %d, expected another seat", message.To)
	case voice.Muted != "":
		return differs(where, "seat %d may not talk here", message.Seat)
	}
	return checkSame(where, "audience", message.Audience, voice.Audience(message.Seat, message.To))
}

// checkSaidAside checks the messages among a step's asides, which were sent before it. It
// returns the other asides, which the game told at that step.
func (r *replay) checkSaidAside(step engine.Step) (told []engine.Step, _ error) {
	if step.Audience != nil {
		return nil, differs(stepLabel(step), "it has an audience, as only an aside can")
	}
	for i, aside := range step.Asides {
		where := fmt.Sprintf("%s, aside %d", stepLabel(step), i+1)
		err := checkSame(where, "seq", aside.Seq, step.Seq)
		switch {
		case aside.Kind != engine.KindMessage:
			told = append(told, aside)
		case aside.Audience == nil || len(r.expected) > 0:
			err = differs(where, "there can be no such message here")
		default:
			err = cmp.Or(err, r.checkMessage(where, aside, r.voiceOf(aside.Seat)))
		}
		if err != nil {
			return nil, err
		}
	}
	return told, nil
}

// checkTold compares what a step says that the game told with what it did.
func checkTold(step engine.Step, recorded, expected []engine.Step) error {
	if len(recorded) != len(expected) {
		return differs(stepLabel(step), "it has %d asides of the game's, expected %d", len(recorded), len(expected))
	}
	for i, want := range expected {
		got, where := recorded[i], fmt.Sprintf("%s, aside %d", stepLabel(step), len(step.Asides)-len(recorded)+i+1)
		if !slices.Equal(got.Audience, want.Audience) {
			return differs(where, "audience is %s, expected %s", show(got.Audience), show(want.Audience))
		}
		if err := cmp.Or(checkSame(where, "kind", got.Kind, want.Kind), checkSame(where, "", fieldsOf(got), fieldsOf(want))); err != nil {
			return err
		}
	}
	return nil
}

// checkRemoved refuses a step, or an aside of it, that shows words which it says were removed.
func checkRemoved(step engine.Step) error {
	hasBoth := func(part engine.Step) bool { return part.Removed && part.Text+part.Note != "" }
	if hasBoth(step) || slices.ContainsFunc(step.Asides, hasBoth) {
		return differs(stepLabel(step), "removed is true, but the words are there")
	}
	return nil
}
