package arena

import (
	"context"

	"github.com/parlor/parlor/engine"
)

// Review grades a finished session's moves, alike for every bearer that may look
// at it. It refuses as engine.CheckReviewable does, before it reads any step.
func (s *sessionService) Review(ctx context.Context, id, bearer string) (*engine.Review, error) {
	v, err := s.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()

	view := v.session.View(engine.Spectator)
	game, err := s.games.Version(view.Game, view.RulesVersion)
	if err != nil {
		return nil, s.unreadable(ctx, id, err)
	}
	if err := engine.CheckReviewable(game, view); err != nil {
		return nil, err
	}
	p, err := v.payer(ctx)
	if err == nil {
		err = p.chargeReview(ctx, view)
	}
	if err != nil {
		return nil, err
	}
	var moves []engine.Step
	err = v.eachStep(ctx, 0, v.session.Seq(), stepsPerRead, func(raw engine.RawStep) bool {
		if step := v.session.Show(raw, engine.Spectator); step.Kind == engine.KindMove {
			moves = append(moves, step)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	review, err := engine.ReviewRecord(game, view, moves)
	if err != nil {
		return nil, s.unreadable(ctx, id, err)
	}
	return review, nil
}
