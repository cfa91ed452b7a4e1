package web

import (
	"net/url"
	"strconv"
)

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
