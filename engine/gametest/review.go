package gametest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/parlor/parlor/engine"
)

// checkReview checks that an engine.Reviewer grades exactly the legal actions of each
// position, and that its sums add up.
func checkReview(p *playthrough) error {
	reviewer, ok := p.game.(engine.Reviewer)
	if !ok {
		return nil
	}
	if solver := reviewer.Solver(); p.game.Info().Bot(solver.Bot) == nil || len(solver.Seats) == 0 {
		return errors.New("its Solver must name one of its house bots, and a size of table")
	}
	var moves []engine.Step
	for _, move := range p.moves {
		moves = append(moves, engine.Step{Kind: engine.KindMove, Seat: move.seat, Action: &move.Action})
	}
	view := p.positions[len(p.moves)].View(engine.Spectator)
	view.Seed = p.spec.Seed
	review, err := engine.ReviewRecord(p.game, view, moves)
	if err != nil {
		return err
	}
	for i, decision := range review.Decisions {
		if err := checkDecision(decision, p.positions[i].View(decision.Seat).LegalActions); err != nil {
			return fmt.Errorf("move %d, reviewed as %s: %w", i+1, toJSON(decision), err)
		}
	}
	return nil
}

func checkDecision(d engine.Decision, legal []engine.Choice) error {
	const rounding = 1e-5
	if d.Choices == nil && d.Loss == nil {
		return nil
	}
	if !slices.EqualFunc(d.Choices, legal, func(graded engine.GradedChoice, offered engine.Choice) bool {
		return toJSON(graded.Action) == toJSON(offered.Action) && (graded.Value == nil) == (d.Loss == nil)
	}) {
		return errors.New("its choices must be the legal actions, with values if it has a loss")
	}
	chance, best, played := 0.0, math.Inf(-1), math.NaN()
	for _, choice := range d.Choices {
		if chance += choice.Probability; d.Loss == nil {
			continue
		}
		if best = max(best, *choice.Value); toJSON(choice.Action) == toJSON(d.Action) {
			played = *choice.Value
		}
	}
	switch {
	case math.Abs(chance-1) > rounding:
		return fmt.Errorf("its probabilities add up to %v", chance)
	case d.Loss != nil && math.Abs(best-played-*d.Loss) > rounding:
		return errors.New("its loss must be the best value less that of the move made")
	}
	return nil
}
