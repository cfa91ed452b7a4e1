package web

import (
	"context"
	"net/http"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// news is what has happened past some step, and how the game stands now. A seat's
// page and a live record both follow a game by it.
type news struct {
	recordSubject

	// Frames run up to the step Reach. More is true if others follow already.
	Frames []newsFrame
	Reach  int
	More   bool

	Table tablePicture
}

// newsFrame is an entry, with the table after it if that is worth a look.
type newsFrame struct {
	logEntry
	Table *tablePicture
}

// Entries lets a frame be drawn by the templates of the lists.
func (f newsFrame) Entries() []logEntry { return []logEntry{f.logEntry} }

func (s *Site) readNews(r *http.Request) (*news, error) {
	after, err := stepParam(r, "after")
	if err != nil {
		return nil, err
	}
	history, err := s.arena.History(r.Context(), r.PathValue("id"), wire.Bearer(r))
	if err != nil {
		return nil, err
	}
	before, frames, err := readListAfter(r.Context(), history, after)
	if err != nil {
		return nil, err
	}
	game, view := history.Game, history.View
	latest := &news{recordSubject: recordSubject{view, game}, Reach: min(after, view.Seq) + len(frames), Table: presentTable(game, view)}
	latest.More = latest.Reach < view.Seq
	pictured := after + windowSteps // A page that is further behind than this plays out no more.
	if r.URL.Query().Has("unpictured") {
		pictured = after
	}
	for _, entry := range logEntries(game, view, frames) {
		frame := frames[entry.Seq-after-1]
		shown := newsFrame{logEntry: entry}
		if frame.Scene != nil && (before.Scene == nil || before.Scene.Chapter != frame.Scene.Chapter) {
			shown.Heading = frame.Scene.Title
		}
		if entry.Seq <= pictured && entry.changesTable() {
			shown.Table = new(pastTable(view, frame, frame.Scene))
		}
		latest.Frames, before = append(latest.Frames, shown), frame
	}
	return latest, nil
}

// readListAfter returns the frame of one step, and as many of those that follow as a list may hold.
func readListAfter(ctx context.Context, history *arena.History, after int) (before engine.Frame, frames []engine.Frame, _ error) {
	if after >= history.View.Seq {
		return before, nil, nil
	}
	var (
		size     listSize
		previous engine.Step
	)
	// One step more than a list holds may be the last move's say.
	err := history.Replay(ctx, after, after+listSteps+1, engine.Pictures{Outline: true}, func(frame engine.Frame) bool {
		switch {
		case frame.Step.Seq == after:
			before = frame
		case size.takes(frame.Step, previous):
			size.add(frame.Step)
			frames, previous = append(frames, frame), frame.Step
		default:
			return false
		}
		return true
	})
	return before, frames, err
}

// newsFragment serves the news as one of its definitions draws it.
func (s *Site) newsFragment(define string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		latest, err := s.readNews(r)
		if err != nil {
			return err
		}
		return s.renderFragment(w, r, "record", define, "no-store", latest)
	}
}
