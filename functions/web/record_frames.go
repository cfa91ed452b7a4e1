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

// lastEntries returns the entries that are shown beside the table.
func lastEntries(entries []logEntry) []logEntry {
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
	history, err := s.arena.History(r.Context(), r.PathValue("id"), "")
	if err != nil {
		return err
	}
	view := history.View
	steps := stepRange{after - recentSteps + 1, after + windowSteps + 1} // One step more may be the last move's say.
	review, err := s.readReview(r.Context(), history, steps)
	if err != nil {
		return err
	}
	frames, err := readFrames(r.Context(), history, steps, engine.Pictures{From: after + 1, To: steps.last})
	if err != nil {
		return err
	}
	var window []replayFrame
	for _, entry := range review.withGrades(abridged(logEntries(history.Game, view, frames))) {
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
	return s.renderFragment(w, r, "record", "frames", review.cacheControl(view), window)
}
