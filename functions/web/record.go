package web

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

func (s *Site) recordRoutes() map[string]handler {
	return map[string]handler{
		"GET /sessions/{id}":            s.recordPage,
		"GET /sessions/{id}/record.txt": s.recordText,
		"GET /sessions/{id}/table":      s.tableFragment,
		"GET /sessions/{id}/log":        s.logFragment,
		"GET /sessions/{id}/frames":     s.framesFragment,
		"GET /sessions/{id}/news":       s.newsFragment,
	}
}

// recordSubject is a session as a spectator sees it, and the words for it.
type recordSubject struct {
	*engine.View
	game engine.Game
}

func (s recordSubject) Info() engine.Info { return s.game.Info() }
func (s recordSubject) Title() string     { return recordTitle(s.game, s.View) }
func (s recordSubject) Dateline() string  { return dateline(s.View) }
func (s recordSubject) Scoring() string   { return scoring(s.game, s.View) }

// recordTitle quotes the session's own title, which anyone may choose.
func recordTitle(game engine.Game, view *engine.View) string {
	if view.Title == "" {
		return title(game, view)
	}
	return title(game, view) + " · " + strconv.Quote(view.Title)
}

func (s recordSubject) PromisesReview() bool { return promisesReview(s.game, s.View) }

func (s recordSubject) WhyLast() string { return whyLast(s.View) }

// whyLast follows the name of a seat that left.
func whyLast(view *engine.View) string {
	if view.Tournament != "" {
		return "did not come in time, or missed three turns in a row. In a tournament such a seat ranks after all who stayed, whatever its score."
	}
	return "missed three turns in a row. In a rated game such a seat ranks after all who stayed, whatever its score."
}

// NamesPlayers is false where a heading has no room for them.
func (s recordSubject) NamesPlayers() bool { return !isCrowd(len(s.Seats)) }

// InWords is empty if the table has no picture, and so shows these words itself.
func (s recordSubject) InWords() string {
	if engine.Draw(s.game, s.View) == nil {
		return ""
	}
	return s.game.Describe(s.View)
}

// record is what the record page shows.
type record struct {
	recordSubject

	// The replay stands at Step, with everyone's secrets if Open.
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

// recordChapter is a part that the replay can skip to, such as a hand.
type recordChapter struct {
	Seq, Number int
	Title       string
}

func (s *Site) recordPage(w http.ResponseWriter, r *http.Request) error {
	reader, err := newRecordReader(r)
	if err != nil {
		return err
	}
	review, err := s.replayWithReview(r, reader.begin, reader.read)
	if err != nil {
		return err
	}
	game, err := s.arena.Games().Version(reader.view.Game, reader.view.RulesVersion)
	if err != nil {
		return err
	}
	rec := reader.record(game, review.recordReview)
	rec.WhyNoReview = review.withheld
	rec.Seating, rec.Check, rec.Board = s.seatingOf(rec.View), checkOf(w, r, rec.View), s.leaderboardOf(rec.Game, rec.RulesVersion)
	return s.render(w, r, page{
		Template: "record", Title: rec.Title(), Description: rec.Dateline() + ". " + rec.Info().Summary,
		Style: "record.css", Script: "record.js",
		Cache: review.cache(rec.View), Data: rec,
	})
}

// Window and Recent tell the script how frames are served.
func (*record) Window() int { return windowSteps }
func (*record) Recent() int { return recentEntries }

// Chapter is the number of the newest chapter in the lists.
func (r *record) Chapter() int {
	if len(r.Chapters) == 0 {
		return 0
	}
	return r.Chapters[len(r.Chapters)-1].Number
}

// IsPast reports whether the replay stands before the newest step.
func (r *record) IsPast() bool { return r.Step < r.Seq }

// replayJumps is where each of the replay's buttons leads.
type replayJumps struct{ ChapterBack, Back, On, ChapterOn, MistakeBack, MistakeOn int }

func (r *record) Jumps() replayJumps {
	first := r.Lately[len(r.Lately)-1].Seq
	jumps := replayJumps{ChapterBack: 1, Back: max(1, first-1), On: min(r.Seq, r.Step+1), ChapterOn: r.Seq}
	jumps.MistakeBack, jumps.MistakeOn = r.Review.around(first)
	for _, chapter := range r.Chapters {
		if chapter.Seq < first {
			jumps.ChapterBack = chapter.Seq
		} else if chapter.Seq > r.Step {
			jumps.ChapterOn = min(jumps.ChapterOn, chapter.Seq)
		}
	}
	return jumps
}

// recordPager links a page of the lists to the others, by their "after".
type recordPager struct {
	From, To, Of                 int
	First, Earlier, Later, Final *int
	Open                         bool
}

// Pager is nil if one page holds everything.
func (r *record) Pager() *recordPager {
	if len(r.Pages) == 1 {
		return nil
	}
	pager := &recordPager{From: r.Pages[r.Page] + 1, To: r.Seq, Of: r.Seq, Open: r.Open}
	if r.Page > 0 {
		pager.First, pager.Earlier = &r.Pages[0], &r.Pages[r.Page-1]
	}
	if last := len(r.Pages) - 1; r.Page < last {
		pager.To, pager.Later, pager.Final = r.Pages[r.Page+1], &r.Pages[r.Page+1], &r.Pages[last]
	}
	return pager
}

// recordNews is what a live page needs to catch up, short of a replay.
type recordNews struct {
	recordSubject
	Table           tablePicture
	Entries, Lately []logEntry
	More            bool
}

func (s *Site) newsFragment(w http.ResponseWriter, r *http.Request) error {
	after, err := stepParam(r, "after")
	if err != nil {
		return err
	}
	game, view, err := s.lookUp(r, "")
	if err != nil {
		return err
	}
	piece, err := s.logSince(r.Context(), game, view, "", max(0, min(after, view.Seq-recentSteps)))
	if err != nil {
		return err
	}
	return s.renderFragment(w, r, "record", "news", "no-store", recordNews{
		recordSubject: recordSubject{view, game}, Table: presentTable(game, view), Lately: latest(piece.Entries), More: piece.More,
		Entries: slices.DeleteFunc(slices.Clone(piece.Entries), func(entry logEntry) bool { return entry.Seq <= after }),
	})
}
