package gametest

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

// solvedGuess finds a pick of 1 worth a point, and a pick of 2 nothing.
type solvedGuess struct {
	guess
	spoil func(*engine.Review)
}

func (solvedGuess) Solver() engine.Solver { return engine.Solver{Bot: "caller", Seats: []int{2}} }

func (g solvedGuess) Review(_ *engine.Table, moves []engine.Step, _ []int) (*engine.Review, error) {
	review, state := &engine.Review{Players: make([]engine.PlayerReview, 2)}, &guessState{}
	for _, move := range moves {
		review.Decisions = append(review.Decisions, engine.Decision{
			Loss:    new(float64(move.Action.Args["number"] - 1)),
			Choices: []engine.GradedChoice{{Action: state.pick(1), Probability: 1, Value: new(1.0)}, {Action: state.pick(2), Value: new(0.0)}},
		})
	}
	g.spoil(review)
	return review, nil
}

func TestEachFaultOfAReviewIsCaught(t *testing.T) {
	if failed := failures(solvedGuess{spoil: func(*engine.Review) {}}, guessChecks); failed != "" {
		t.Fatal(failed)
	}
	for want, spoil := range map[string]func(*engine.Review){
		"one decision for each move": func(r *engine.Review) { r.Decisions = r.Decisions[1:] },
		"must be the legal actions":  func(r *engine.Review) { r.Decisions[0].Choices = r.Decisions[0].Choices[:1] },
		"with values":                func(r *engine.Review) { r.Decisions[0].Choices[0].Value = nil },
		"add up to 1.5":              func(r *engine.Review) { r.Decisions[0].Choices[1].Probability = 0.5 },
		"its loss must be":           func(r *engine.Review) { *r.Decisions[0].Loss += 0.1 },
	} {
		if failed := failures(solvedGuess{spoil: spoil}, guessChecks); !strings.Contains(failed, want) {
			t.Errorf("want %q in %q", want, failed)
		}
	}
}
