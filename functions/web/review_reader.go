package web

import (
	"context"
	"errors"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// reviewIfAny is a session's review, if it has one.
type reviewIfAny struct {
	*recordReview

	// withheld says why a review that is due was not made.
	withheld string
}

// cacheControl keeps a reply that lacks its review from being shown again.
func (r reviewIfAny) cacheControl(view *engine.View) string {
	if r.withheld != "" {
		return "no-store"
	}
	return recordCacheControl(view)
}

// readReview returns a review with the grades of at least the steps shown. It takes it
// from memory or from the store if it can, since making one reads every move and is charged.
func (s *Site) readReview(ctx context.Context, history *arena.History, shown ...stepRange) (reviewIfAny, error) {
	view := history.View
	if isReviewable := engine.CheckReviewable(history.Game, view) == nil; !isReviewable {
		return reviewIfAny{}, nil
	}
	if review := s.reviews.find(view.ID); review != nil {
		return reviewIfAny{recordReview: review}, nil
	}
	if isLong(view) {
		if review, err := loadReview(ctx, history, shown); review != nil || err != nil {
			return reviewIfAny{recordReview: review}, err
		}
	}
	if err := s.arena.ChargeReview(ctx, view); err != nil {
		return reviewIfAny{withheld: whyWithheld(err)}, nil
	}
	review, err := makeReview(ctx, history)
	if err != nil {
		return reviewIfAny{}, err
	}
	s.reviews.keep(view.ID, review)
	if isLong(view) {
		storeReview(ctx, history, review)
	}
	return reviewIfAny{recordReview: review}, nil
}

func makeReview(ctx context.Context, history *arena.History) (*recordReview, error) {
	var moves []engine.Step
	err := history.Replay(ctx, 1, history.View.Seq, engine.Pictures{}, func(frame engine.Frame) bool {
		if step := frame.Step; step.Kind == engine.KindMove {
			step.Note, step.Asides = "", nil // A long record's words would take megabytes.
			moves = append(moves, step)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	review, err := engine.ReviewRecord(history.Game, history.View, moves)
	if err != nil {
		return nil, err
	}
	return newRecordReview(history.Game, history.View, review), nil
}

func whyWithheld(err error) string {
	if refusal, ok := errors.AsType[*engine.Error](err); ok && refusal.Code == engine.RateLimited {
		return "Your address has asked for too many reviews just now. Reload this page in " + counted(int(refusal.RetryAfter.Seconds()), "second") + " to see this one."
	}
	return "The review could not be made just now. Reload this page to try again."
}
