package web

import (
	"errors"
	"net/http"

	"github.com/parlor/parlor/engine"
)

// reviewed is a session's review, if it has one.
type reviewed struct {
	*recordReview

	// withheld says why a review that is due was not made.
	withheld string
}

// cache keeps a reply that lacks its review from being shown again.
func (r reviewed) cache(view *engine.View) string {
	if r.withheld != "" {
		return "no-store"
	}
	return recordCache(view)
}

// replayWithReview replays the request's session as Arena.Replay does, and also returns
// its review. A review needs every move, so it may read on after
// yield has had enough.
func (s *Site) replayWithReview(r *http.Request, begin func(*engine.View) engine.Focus, yield func(engine.Frame) bool) (reviewed, error) {
	var (
		game       engine.Game
		view       *engine.View
		shown      reviewed
		moves      []engine.Step
		wantsMoves bool
	)
	wantsFrames := true
	err := s.arena.Replay(r.Context(), r.PathValue("id"), func(now *engine.View) engine.Focus {
		var err error
		game, err = s.arena.Games().Version(now.Game, now.RulesVersion)
		if view = now; err == nil && engine.CheckReviewable(game, view) == nil {
			if shown.recordReview = s.reviews.find(view.ID); shown.recordReview == nil {
				if err := s.arena.ChargeReview(r.Context(), view); err != nil {
					shown.withheld = whyWithheld(err)
				} else {
					wantsMoves = true
				}
			}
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
		return shown, err
	}
	shown.recordReview = newRecordReview(game, view, review)
	s.reviews.keep(view.ID, shown.recordReview)
	return shown, nil
}

func whyWithheld(err error) string {
	if refusal, ok := errors.AsType[*engine.Error](err); ok && refusal.Code == engine.RateLimited {
		return "Your address has asked for too many reviews just now. Reload this page in " + counted(int(refusal.RetryAfter.Seconds()), "second") + " to see this one."
	}
	return "The review could not be made just now. Reload this page to try again."
}
