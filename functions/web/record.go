package web

import (
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

func (s *Site) recordRoutes() map[string]handler {
	return map[string]handler{
		"GET /sessions/{id}":            s.recordPage,
		"GET /sessions/{id}/record.txt": s.recordText,
		"GET /sessions/{id}/frames":     s.framesFragment,
		"GET /sessions/{id}/news":       s.newsFragment("news"),

		// A seat's page that was opened before an upgrade may still ask for these.
		"GET /sessions/{id}/table": s.tableFragment,
		"GET /sessions/{id}/log":   s.newsFragment("log"),
	}
}

// lookUp returns the request's session as the bearer sees it, and its game.
func (s *Site) lookUp(r *http.Request, bearer string) (engine.Game, *engine.View, error) {
	view, err := s.arena.View(r.Context(), r.PathValue("id"), bearer, arena.Wait{})
	if err != nil {
		return nil, nil, err
	}
	game, err := s.arena.Games().Version(view.Game, view.RulesVersion)
	return game, view, err
}

// recordSubject is a session as a spectator sees it, and the words for it.
type recordSubject struct {
	*engine.View
	game engine.Game
}

func (s recordSubject) Info() engine.Info { return s.game.Info() }
func (s recordSubject) Title() string     { return recordTitle(s.game, s.View) }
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
func (s recordSubject) NamesPlayers() bool {
	const mostLetters = 84
	letters := 0
	for _, seat := range s.Seats {
		letters += utf8.RuneCountInString(seat.Name + seat.Reserved)
	}
	return !isCrowd(len(s.Seats)) && letters <= mostLetters
}

// Verdict is nil unless the game is finished.
func (s recordSubject) Verdict() []phrase {
	if s.Status != engine.Finished {
		return nil
	}
	return verdict(s.Seats)
}

func (s recordSubject) HasWinner() bool { return len(winnersOf(s.Seats)) > 0 }

// MayChange is false once nobody can move or talk.
func (s recordSubject) MayChange() bool {
	canTalk := s.Talk != engine.TalkNone && slices.ContainsFunc(s.Seats, func(seat engine.Seat) bool { return seat.Bot == "" && !seat.Open })
	return s.EndedAt == nil || (canTalk && time.Since(s.EndedAt.Time) < engine.ChatAfterEnd)
}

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

	// ReplayLeads puts the table first, for a reader who has come to see it.
	ReplayLeads bool

	// The replay stands at Step, with the notes, and the secrets of a public seed, if Open.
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
	rec.WhyNoReview, rec.ReplayLeads = review.withheld, rec.Status == engine.Active || r.URL.Query().Has("step")
	rec.Seating, rec.Check, rec.Board = s.seatingOf(rec.View), checkOf(w, r, rec.View), s.leaderboardOf(rec.Game, rec.RulesVersion)
	return s.render(w, r, page{
		Template: "record", Title: rec.Title(), Description: preview(game, rec.View),
		Style: "record.css", Script: "record.js",
		Cache: review.cache(rec.View), Data: rec,
	})
}

// Window and Recent tell the script how frames are served.
func (*record) Window() int { return windowSteps }
func (*record) Recent() int { return recentEntries }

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

// Dateline leaves out a status that the page's badge gives.
func (s recordSubject) Dateline() string {
	if s.Status == engine.Finished {
		return dateline(s.View)
	}
	return dateOf(s.CreatedAt.Time) + " · " + counted(s.Moves, "move")
}
