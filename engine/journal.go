package engine

// A session's journal is what a store keeps: its steps, the private messages that are
// asides, and marks, which only carry a new snapshot.

// RawStep is an entry of the journal as it is stored, secrets and all. Session.Show
// gives what a viewer may see of it.
type RawStep struct {
	step    Step
	shownAs string // If set, all that others see of the action until the end.
	before  checkpoint
	isMark  bool
}

// Seq returns the step's number. An aside or a mark has that of the step that follows it.
func (r RawStep) Seq() int { return r.step.Seq }

// mark returns an entry that no viewer is shown. It lets a changed snapshot be stored without
// adding a step. Its audience, or everyone if that is nil, is sent the new view.
func (s *Session) mark(kind string, audience []int) RawStep {
	return RawStep{isMark: true, step: Step{Seq: s.data.Seq + 1, At: Time{s.data.UpdatedAt.time()}, Kind: kind, Audience: audience}}
}

// Entries returns the length of the session's journal: its steps, the messages
// that are asides, and its marks. Stores count by it. No viewer may learn it.
func (s *Session) Entries() int {
	return s.data.Seq + s.data.AsideCount + len(s.data.Removals) + s.data.Lag.Marks
}

// Gatherer turns a run of a journal's entries into steps, by putting each
// message that is an aside into the step that follows it, and dropping the
// marks. The zero value is ready.
type Gatherer struct{ waiting []Step }

// Add takes the next entry, and reports whether it completes a step.
func (g *Gatherer) Add(entry RawStep) (RawStep, bool) {
	if entry.isMark {
		return RawStep{}, false
	}
	if entry.step.Audience != nil {
		g.waiting = append(g.waiting, entry.step)
		return RawStep{}, false
	}
	if len(g.waiting) > 0 {
		entry.step.Asides, g.waiting = append(g.waiting, entry.step.Asides...), nil
	}
	return entry, true
}
