package web

import (
	"cmp"
	"net/http"

	"github.com/parlor/parlor/engine"
)

// recordReader passes once through a replay, and keeps only what one page shows.
type recordReader struct {
	view *engine.View

	step   int // Where the replay is to stand.
	open   bool
	listed int // A step that the page of the lists must hold.

	frame  engine.Frame
	recent []engine.Frame

	// These stand on each side of the last move up to frame.
	beforeMove, afterMove engine.Frame

	chapterName string
	chapters    []recordChapter
	results     []chapterResult

	pages   []int
	filling stepList
	page    int
	frames  []engine.Frame
}

func newRecordReader(r *http.Request) (*recordReader, error) {
	step, stepErr := stepParam(r, "step")
	after, afterErr := stepParam(r, "after")
	reader := &recordReader{step: step, listed: step, open: r.URL.Query().Get("dice") == "all", chapterName: "chapter", pages: []int{0}}
	if r.URL.Query().Has("after") {
		reader.listed = after + 1
	}
	return reader, cmp.Or(stepErr, afterErr)
}

// begin asks for an outline, as the chart and the chapters come from it.
func (r *recordReader) begin(view *engine.View) engine.Focus {
	r.view, r.open = view, r.open && view.Status == engine.Finished
	r.step = min(cmp.Or(r.step, view.Seq), view.Seq)
	if view.Status.Ended() {
		r.listed = max(r.listed, 1)
	}
	r.listed = min(cmp.Or(r.listed, view.Seq), view.Seq)
	return engine.Focus{From: r.step, To: r.step, Outline: true}
}

func (r *recordReader) read(frame engine.Frame) bool {
	step := frame.Step
	if step.Seq == r.step+1 && step.IsSayOf(r.frame.Step) {
		r.step++
	}
	if step.Seq <= r.step {
		if step.Kind == engine.KindMove {
			r.beforeMove, r.afterMove = r.frame, frame
		}
		r.frame, r.recent = frame, append(r.recent[max(0, len(r.recent)-recentSteps):], frame)
	}
	if frame.Scene != nil {
		r.noteChapter(step.Seq, frame.Scene)
	}
	r.list(frame)
	return true
}

func (r *recordReader) noteChapter(seq int, scene *engine.Scene) {
	if scene.Chapter != 0 { // A game with no chapters has no hands either.
		r.chapterName = chapterName(scene)
	}
	if len(r.chapters) == 0 || r.chapters[len(r.chapters)-1].Number != scene.Chapter {
		r.chapters = append(r.chapters, recordChapter{Seq: seq, Number: scene.Chapter, Title: scene.Title})
	}
	if scene.Settled && (len(r.results) == 0 || r.results[len(r.results)-1].Number != scene.Chapter) {
		if result, ok := resultOf(seq, scene); ok {
			r.results = append(r.results, result)
		}
	}
}

func (r *recordReader) list(frame engine.Frame) {
	if step := frame.Step; !r.filling.takes(step) {
		r.filling, r.pages = stepList{}, append(r.pages, step.Seq-1)
	}
	r.filling.add(frame)
	if page := len(r.pages) - 1; r.pages[page] < r.listed {
		r.page, r.frames = page, r.filling.frames
	}
}

func (r *recordReader) record(game engine.Game, review *recordReview) *record {
	rec := &record{
		recordSubject: recordSubject{r.view, game},
		Step:          r.step, Open: r.open, Lately: review.marked(latest(logEntries(game, r.view, r.recent))),
		Chapters: r.chapters, ChapterName: r.chapterName, Chart: newChipChart(game, r.view, r.results),
		Entries: review.marked(logEntries(game, r.view, r.frames)), Page: r.page, Pages: r.pages,
	}
	rec.Review, rec.Analysis = review, review.analyse(rec.Lately[len(rec.Lately)-1], r.beforeMove, r.afterMove)
	switch {
	case !rec.IsPast() && r.view.Status != engine.Finished:
		rec.Table = presentTable(game, r.view)
	case r.open:
		rec.Table = pastTable(r.view, r.frame, cmp.Or(r.frame.Open, r.frame.Scene))
	default:
		rec.Table = pastTable(r.view, r.frame, r.frame.Scene)
	}
	headings := map[int]string{}
	for _, chapter := range r.chapters {
		headings[chapter.Seq] = chapter.Title
	}
	for i, entry := range rec.Entries {
		rec.Entries[i].Heading = headings[entry.Seq]
	}
	return rec
}
