package web

import (
	"cmp"
	"net/http"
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

// stepList gathers as many steps as one reply may show.
type stepList struct {
	frames []engine.Frame
	bytes  int
}

// takes never parts a move from its say.
func (l *stepList) takes(step engine.Step) bool {
	return (len(l.frames) < listSteps && l.bytes < listTextBytes) || step.IsSayOf(l.frames[len(l.frames)-1].Step)
}

func (l *stepList) add(frame engine.Frame) {
	l.frames = append(l.frames, frame)
	l.bytes += len(frame.Step.Text) + len(frame.Step.Note)
	for _, aside := range frame.Step.Asides {
		l.bytes += asideBytes(aside)
	}
}

// asideBytes allows for the markup, and for the name of each seat in the audience.
func asideBytes(aside engine.Step) int {
	const markupBytes, nameBytes = 100, 60
	return markupBytes + nameBytes*len(aside.Audience) + len(aside.Text) + len(aside.Facts)
}

// stepParam reads a step's number from the query, or 0 if it is not there.
func stepParam(r *http.Request, name string) (int, error) {
	given := r.URL.Query().Get(name)
	seq, err := strconv.ParseUint(cmp.Or(given, "0"), 10, 30)
	if err != nil {
		return 0, engine.Errorf(engine.Invalid, "%q must be a step's number, not %s.", name, engine.Quote(given))
	}
	return int(seq), nil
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
