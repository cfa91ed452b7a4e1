package web

import (
	"cmp"
	"net/http"

	"github.com/parlor/parlor/engine"
)

// record is what the record page shows.
type record struct {
	recordSubject

	// ReplayLeads puts the table first, for a reader who has come to see it.
	ReplayLeads bool

	// The replay stands at Step. Open shows the notes and, if the seed is public, the secrets.
	// Lately has the entries that led to Step.
	Step     int
	Open     bool
	Table    tablePicture
	Lately   []logEntry
	Chapters []recordChapter

	// ChapterName is the game's word for a chapter.
	ChapterName string

	// Review is nil unless the game has one, and Analysis unless Step is a move of it.
	Review   *recordReview
	Analysis *moveAnalysis

	// WhyNoReview is set if the review was withheld.
	WhyNoReview string

	Chart   *chipChart
	Seating seating
	Check   recordCheck
	Board   link

	// Entries are one page of the lists. Pages has the "after" of every page.
	Entries []logEntry
	Page    int
	Pages   []int
}

func (s *Site) recordPage(w http.ResponseWriter, r *http.Request) error {
	step, stepErr := stepParam(r, "step")
	after, afterErr := stepParam(r, "after")
	if err := cmp.Or(stepErr, afterErr); err != nil {
		return err
	}
	ctx, query := r.Context(), r.URL.Query()
	history, err := s.arena.History(ctx, r.PathValue("id"), "")
	if err != nil {
		return err
	}
	game, view := history.Game, history.View
	outline, err := readOutline(ctx, history)
	if err != nil {
		return err
	}

	// The lists show the step asked for. Otherwise a live game's show its end, and an ended game's its start.
	listed := step
	if query.Has("after") {
		listed = after + 1
	} else if view.Status.Ended() {
		listed = max(listed, 1)
	}
	step, listed = min(cmp.Or(step, view.Seq), view.Seq), min(cmp.Or(listed, view.Seq), view.Seq)
	listPage, listedSteps := outline.pageHolding(listed)

	review, err := s.readReview(ctx, history, listedSteps, stepsLeadingTo(step))
	if err != nil {
		return err
	}
	frames, err := readFrames(ctx, history, listedSteps, engine.Pictures{Outline: true})
	if err != nil {
		return err
	}
	rec := &record{
		recordSubject: recordSubject{view, game},
		ReplayLeads:   view.Status == engine.Active || query.Has("step"),
		Open:          view.Status == engine.Finished && query.Get("dice") == "all",
		Chapters:      outline.Chapters, ChapterName: outline.ChapterName, Chart: newChipChart(game, view, outline.Results),
		Review: review.recordReview, WhyNoReview: review.withheld,
		Seating: s.seatingOf(view), Board: s.leaderboardOf(view.Game, view.RulesVersion),
		Entries: outline.withHeadings(review.withGrades(logEntries(game, view, frames))), Page: listPage, Pages: outline.Pages,
	}
	if err := rec.placeReplay(ctx, history, step); err != nil {
		return err
	}
	rec.Check = checkOf(w, r, view)
	return s.render(w, r, page{
		Template: "record", Title: rec.Title(), Description: preview(game, view),
		Style: "record.css", Script: "record.js",
		CacheControl: review.cacheControl(view), Data: rec,
	})
}
