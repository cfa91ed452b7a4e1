package web

import (
	"net/http"

	"github.com/parlor/parlor/engine"
)

// replayWithReview replays the request's session as Arena.Replay does, and also returns
// its review, or nil if it has none. A review needs every move, so it may read on after
// yield has had enough.
func (s *Site) replayWithReview(r *http.Request, begin func(*engine.View) engine.Focus, yield func(engine.Frame) bool) (*recordReview, error) {
	var (
		game       engine.Game
		view       *engine.View
		shown      *recordReview
		moves      []engine.Step
		wantsMoves bool
	)
	wantsFrames := true
	err := s.arena.Replay(r.Context(), r.PathValue("id"), func(now *engine.View) engine.Focus {
		var err error
		game, err = s.arena.Games().Version(now.Game, now.RulesVersion)
		if view = now; err == nil && engine.CheckReviewable(game, view) == nil {
			shown = s.reviews.find(view.ID)
			wantsMoves = shown == nil
		}
		return begin(now)
	}, func(frame engine.Frame) bool {
		if step := frame.Step; wantsMoves && step.Kind == engine.KindMove {
			step.Note, step.Asides = "", nil // A long record's words would take megabytes.
			moves = append(moves, step)
		}
		wantsFrames = wantsFrames && yield(frame)
		return wantsFrames || wantsMoves
	})
	if err != nil || !wantsMoves {
		return shown, err
	}
	review, err := engine.ReviewRecord(game, view, moves)
	if err != nil {
		return nil, err
	}
	shown = newRecordReview(game, view, review)
	s.reviews.keep(view.ID, shown)
	return shown, nil
}
