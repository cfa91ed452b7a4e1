package web

import (
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// outline is what every page of a record shows of the whole game, but for its review.
// A long record's is stored, and each reader adds only the steps that are new.
type outline struct {
	// Seq is the last step that it covers. Removals counts the words removed by then.
	Seq, Removals int

	// ChapterName is the game's word for a chapter.
	ChapterName string
	Chapters    []recordChapter
	Results     []chapterResult

	// Pages has the "after" of every page of the lists, and LastPage is how full the last is.
	Pages    []int
	LastPage listSize
}

// recordChapter is a part that the replay can skip to, such as a hand.
type recordChapter struct {
	Seq, Number int
	Title       string
}

const (
	// derivedVersion begins the name of each stored outline and review. Raise it when either
	// would come out otherwise, as after a change to the size of a list or to a solver.
	derivedVersion = "1/"

	// outlineLag is how far a live game's stored outline may fall behind, to save writes.
	outlineLag = 50
)

// isLong reports whether a record is worth storing an outline and a review for.
func isLong(view *engine.View) bool { return view.Seq > listSteps }

func readOutline(ctx context.Context, history *arena.History) (*outline, error) {
	view := history.View
	// The end reveals words and a removal hides some. Either moves the breaks between pages.
	name := derivedVersion + "outline/" + string(view.Status)
	o := &outline{Removals: view.Removals, ChapterName: "chapter", Pages: []int{0}}
	if isLong(view) {
		var stored outline
		if found, err := history.LoadDerived(ctx, name, &stored); err != nil {
			return nil, err
		} else if found && stored.Removals == view.Removals {
			o = &stored
		}
	}
	lag := view.Seq - o.Seq
	if lag <= 0 {
		o.cutAt(view.Seq)
		return o, nil
	}
	var previous engine.Step
	err := history.Replay(ctx, o.Seq, view.Seq, engine.Pictures{Outline: true}, func(frame engine.Frame) bool {
		if frame.Step.Seq > o.Seq {
			o.add(frame, previous)
		}
		previous = frame.Step
		return true
	})
	if err == nil && isLong(view) && (lag >= outlineLag || view.Status.Ended()) {
		history.StoreDerived(ctx, name, o)
	}
	return o, err
}

func (o *outline) add(frame engine.Frame, previous engine.Step) {
	o.Seq = frame.Step.Seq
	if !o.LastPage.takes(frame.Step, previous) {
		o.Pages, o.LastPage = append(o.Pages, previous.Seq), listSize{}
	}
	o.LastPage.add(frame.Step)
	if frame.Scene != nil {
		o.addScene(frame.Scene)
	}
}

func (o *outline) addScene(scene *engine.Scene) {
	if scene.Chapter != 0 { // A game with no chapters has no hands either.
		o.ChapterName = chapterName(scene)
	}
	if len(o.Chapters) == 0 || o.Chapters[len(o.Chapters)-1].Number != scene.Chapter {
		o.Chapters = append(o.Chapters, recordChapter{Seq: o.Seq, Number: scene.Chapter, Title: scene.Title})
	}
	if scene.Settled && (len(o.Results) == 0 || o.Results[len(o.Results)-1].Number != scene.Chapter) {
		if result, ok := resultOf(o.Seq, scene); ok {
			o.Results = append(o.Results, result)
		}
	}
}

// cutAt drops what follows a step. A request that saw more of the game may have stored the outline.
func (o *outline) cutAt(seq int) {
	o.Seq = seq
	o.Chapters = slices.DeleteFunc(o.Chapters, func(c recordChapter) bool { return c.Seq > seq })
	o.Results = slices.DeleteFunc(o.Results, func(r chapterResult) bool { return r.Seq > seq })
	o.Pages = slices.DeleteFunc(o.Pages, func(after int) bool { return after >= seq })
}

// pageHolding returns the index of the page of the lists that holds a step, and all its steps.
func (o *outline) pageHolding(seq int) (int, stepRange) {
	next, _ := slices.BinarySearch(o.Pages, seq)
	steps := stepRange{first: o.Pages[next-1] + 1, last: o.Seq}
	if next < len(o.Pages) {
		steps.last = o.Pages[next]
	}
	return next - 1, steps
}

// withHeadings gives each entry that opens a chapter its title.
func (o *outline) withHeadings(entries []logEntry) []logEntry {
	headings := map[int]string{}
	for _, chapter := range o.Chapters {
		headings[chapter.Seq] = chapter.Title
	}
	for i, entry := range entries {
		entries[i].Heading = headings[entry.Seq]
	}
	return entries
}
