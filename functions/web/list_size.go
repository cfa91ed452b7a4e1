package web

import "github.com/parlor/parlor/engine"

// A list ends at whichever of these it reaches first. A byte of text can become
// ten in a Lambda's reply, once HTML and then JSON have escaped it, and a say is
// shown up to three times.
const (
	listSteps     = 500
	listTextBytes = 128 << 10
)

// listSize is how much a list holds so far.
type listSize struct{ Steps, Bytes int }

// takes reports whether a step may follow the previous one in the list. A move's say always may.
func (l *listSize) takes(step, previous engine.Step) bool {
	return (l.Steps < listSteps && l.Bytes < listTextBytes) || step.IsSayOf(previous)
}

func (l *listSize) add(step engine.Step) {
	l.Steps++
	l.Bytes += len(step.Text) + len(step.Note)
	for _, aside := range step.Asides {
		l.Bytes += asideBytes(aside)
	}
}

// asideBytes allows for the markup, and for the name of each seat in the audience.
func asideBytes(aside engine.Step) int {
	const markupBytes, nameBytes = 100, 60
	return markupBytes + nameBytes*len(aside.Audience) + len(aside.Text) + len(aside.Facts)
}
