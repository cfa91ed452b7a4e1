package web

import (
	"net/http"

	"github.com/parlor/parlor/engine"
)

const (
	// windowSteps is how far one request for frames takes a replay.
	windowSteps = 60

	// recentEntries are shown beside the table. Each is at most two steps.
	recentEntries = 12
	recentSteps   = 2 * recentEntries
)

func latest(entries []logEntry) []logEntry {
	return abridged(entries[max(0, len(entries)-recentEntries):])
}

// replayFrame is an entry and the table after it. Those that only lead up to a
// window have no table, and Open needs a public seed.
type replayFrame struct {
	logEntry
	Table, Open *tablePicture
	Analysis    *moveAnalysis
}

func (s *Site) framesFragment(w http.ResponseWriter, r *http.Request) error {
	after, err := stepParam(r, "after")
	if err != nil {
		return err
	}
	var (
		view   *engine.View
		frames []engine.Frame
	)
	begin := func(now *engine.View) engine.Focus {
		view = now
		return engine.Focus{From: after + 1, To: after + windowSteps + 1}
	}
	review, err := s.replayWithReview(r, begin, func(frame engine.Frame) bool {
		if frame.Step.Seq > after-recentSteps {
			frames = append(frames, frame)
		}
		return frame.Step.Seq <= after+windowSteps // One step more may be the last move's say.
	})
	if err != nil {
		return err
	}
	game, err := s.arena.Games().Version(view.Game, view.RulesVersion)
	if err != nil {
		return err
	}
	var window []replayFrame
	for _, entry := range review.marked(abridged(logEntries(game, view, frames))) {
		shown := replayFrame{logEntry: entry}
		if at := entry.Seq - frames[0].Step.Seq; entry.Last > after {
			frame := frames[at]
			shown.Analysis = review.analyse(entry, frames[max(0, at-1)], frame)
			shown.Table = new(pastTable(view, frame, frame.Scene))
			if frame.Open != nil {
				shown.Open = new(pastTable(view, frame, frame.Open))
			}
		}
		window = append(window, shown)
	}
	return s.renderFragment(w, r, "record", "frames", review.cache(view), window)
}
