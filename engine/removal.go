package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"
)

// The journal cannot be rewritten, so the snapshot lists the words that the
// operator has removed, and Show leaves them out.

// maxRemovals keeps the snapshot bounded.
const maxRemovals = 200

// AllAsides stands for every private message of a step, in place of one's number.
const AllAsides = -1

// removal names a step's own words or, with Aside, one of its private messages.
type removal struct {
	Seq      int    `json:"seq"`
	Aside    string `json:"aside,omitempty"` // A digest, which finds it with or without the step that holds it.
	Audience []int  `json:"audience,omitempty"`
}

func removalOf(step Step) removal {
	if step.Audience == nil {
		return removal{Seq: step.Seq}
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%d %d %v %s", step.At.UnixMilli(), step.Seat, step.Audience, step.Text))
	return removal{Seq: step.Seq, Aside: hex.EncodeToString(digest[:8]), Audience: step.Audience}
}

// Remove takes the record down. Its host must show nothing of it from then on.
func (s *Session) Remove(now time.Time) (*Session, []RawStep) {
	d := s.draft(now)
	d.data.Removed = true
	d.add(Step{Kind: kindRemoved})
	return d.Session, d.steps
}

// RemoveWords hides a message's text or a move's note from every viewer, for
// good. Entries are the journal's that have this seq. Aside is the number of one of
// the private messages among them, from 1, or AllAsides, or 0 for the step's own words.
// It adds no step, and a repeat returns the session as it is.
func (s *Session) RemoveWords(seq, aside int, entries []RawStep) (*Session, []RawStep, error) {
	targets, refusal := findWords(seq, aside, entries)
	if refusal != nil {
		return nil, nil, refusal
	}
	next := *s
	var marks []RawStep
	for _, target := range targets {
		if !next.isRemoved(target) {
			next.data.Removals = append(slices.Clip(next.data.Removals), removalOf(target))
			marks = append(marks, s.mark(kindRemoved, target.Audience))
		}
	}
	switch {
	case len(marks) == 0:
		return s, nil, nil
	case len(next.data.Removals) > maxRemovals:
		return nil, nil, Errorf(Invalid, "A session can have %d lines and notes removed, and this one has had %d. Take the whole record down instead.", maxRemovals, len(s.data.Removals))
	}
	return &next, marks, nil
}

func findWords(seq, aside int, entries []RawStep) ([]Step, *Error) {
	var (
		step    Step // Zero while only asides have this seq.
		private []Step
	)
	for _, entry := range entries {
		switch {
		case entry.isMark:
		case entry.step.Audience != nil:
			private = append(private, entry.step)
		default:
			step = entry.step
		}
	}
	switch {
	case step.Seq == 0 && len(private) == 0:
		return nil, Errorf(NotFound, "This session has no step %d.", seq)
	case aside == 0 && (step.Text != "" || step.Note != ""):
		return []Step{step}, nil
	case aside == 0 && len(private) == 0 && step.Kind == KindMove:
		return nil, Errorf(Invalid, "Step %d is a move with no note. What is said with a move is the step after it.", seq)
	case aside == 0 && len(private) == 0:
		return nil, Errorf(Invalid, "Step %d is neither a message nor a move with a note: its kind is %s.", seq, Quote(step.Kind))
	case aside == 0 && (len(private) > 1 || step.Seq == 0): // A step that is still to come may bring words of its own.
		return nil, Errorf(Invalid, `Step %d has only private messages. Give "aside", as a number from 1 to %d, or all.`, seq, len(private))
	case len(private) == 0 || aside > len(private):
		return nil, Errorf(NotFound, "Step %d has no such private message: it has %d.", seq, len(private))
	case aside > 0:
		return private[aside-1 : aside], nil
	}
	return private, nil
}

func (s *Session) isRemoved(step Step) bool {
	return step.canHaveWords() && slices.ContainsFunc(s.data.Removals, func(r removal) bool {
		return r.Seq == step.Seq && r.Aside == removalOf(step).Aside
	})
}

// withoutRemoved returns a step, and its asides, less the words that were removed.
func (s *Session) withoutRemoved(step Step) Step {
	if len(s.data.Removals) == 0 {
		return step
	}
	if s.isRemoved(step) {
		step.Text, step.Note, step.Removed = "", "", true
	}
	step.Asides = slices.Clone(step.Asides)
	for i, aside := range step.Asides {
		step.Asides[i] = s.withoutRemoved(aside)
	}
	return step
}

// removalsFor counts the removals, but for those of asides that the viewer may not know were said.
func (s *Session) removalsFor(viewer int) (count int) {
	for _, r := range s.data.Removals {
		if r.Audience == nil || s.data.Status.Ended() || slices.Contains(r.Audience, viewer) {
			count++
		}
	}
	return count
}
