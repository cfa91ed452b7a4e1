package web

import (
	"net/url"
	"strconv"

	"github.com/parlor/parlor/engine"
)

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

// recordPager links a page of the lists to the others, by their "after".
type recordPager struct {
	From, To, Of                 int
	First, Earlier, Later, Final *int

	// The links keep the replay where it is, and lead back to the pager's own list.
	Step int
	Open bool
	List string
}

// Pager is nil if one page holds everything.
func (r *record) Pager(list string) *recordPager {
	if len(r.Pages) == 1 {
		return nil
	}
	pager := &recordPager{From: r.After() + 1, To: r.Seq, Of: r.Seq, Open: r.Open, List: list}
	if r.IsPast() {
		pager.Step = r.Step
	}
	if r.Page > 0 {
		pager.First, pager.Earlier = &r.Pages[0], &r.Pages[r.Page-1]
	}
	if last := len(r.Pages) - 1; r.Page < last {
		pager.To, pager.Later, pager.Final = r.Pages[r.Page+1], &r.Pages[r.Page+1], &r.Pages[last]
	}
	return pager
}

// Address is that of the page that follows a step.
func (p *recordPager) Address(after int) string {
	query := url.Values{"after": {strconv.Itoa(after)}}
	if p.Step != 0 {
		query.Set("step", strconv.Itoa(p.Step))
	}
	if p.Open {
		query.Set("dice", "all")
	}
	return "?" + query.Encode() + "#" + p.List
}

// After is the step that the lists follow.
func (r *record) After() int { return r.Pages[r.Page] }
