package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Reviewer is a Game that has been solved, and can grade a finished game of its own.
type Reviewer interface {
	// Solver describes what moves are graded against.
	Solver() Solver

	// Review plays a whole game's moves again at a new table, and grades each.
	// It gives one Decision for each move and one PlayerReview for each seat, and
	// leaves their totals to the engine. It returns an error for a move that is not legal.
	// solverSeats are those in which the solver itself played.
	Review(table *Table, moves []Step, solverSeats []int) (*Review, error)
}

// Solver is a house bot that plays a solution of its game.
type Solver struct {
	Bot string

	// Seats lists the sizes of table that are solved, smallest first.
	Seats []int

	// Options make a game of one hand, all of which is solved.
	Options map[string]int
}

// Review is a finished game's moves, graded against its game's solver.
type Review struct {
	Solver    string         `json:"solver" doc:"The house bot against which the moves are graded."`
	Players   []PlayerReview `json:"players"`
	Decisions []Decision     `json:"decisions" doc:"One for each move, in order."`
}

// PlayerReview is one seat's totals.
type PlayerReview struct {
	Seat      int     `json:"seat"`
	Decisions int     `json:"decisions"`
	Graded    int     `json:"graded" doc:"Its decisions that have a loss."`
	Loss      float64 `json:"loss" doc:"The sum of those losses."`

	SolvedHands int     `json:"solved_hands" doc:"The hands that it was dealt at a table that is solved. net, luck and par cover only these."`
	Net         int     `json:"net" doc:"What it really won in them."`
	Luck        float64 `json:"luck" doc:"How much of net came from the deals and later rolls. It averages 0 however anyone plays."`
	Par         float64 `json:"par" doc:"What the best play could expect in them against the solver, before the deals."`
}

// Decision is one move, beside what the solver makes of its position.
type Decision struct {
	Seq    int    `json:"seq"`
	Seat   int    `json:"seat"`
	Hand   int    `json:"hand"`
	Phase  string `json:"phase"`
	Action Action `json:"action"`

	Loss    *float64       `json:"loss" doc:"The best value less that of the move made, or null if the move is not graded."`
	Choices []GradedChoice `json:"choices" nullable:"true" doc:"One for each legal action, or null outside what is solved."`

	Ungraded string `json:"ungraded,omitempty" doc:"Why there is no loss, in words."`
	Mark     Mark   `json:"mark,omitempty" enum:"mistake,blunder" doc:"Set if the loss is large."`
	Style    string `json:"style,omitempty" doc:"bluff, value_bet or slow_play, by the strength of the hand. It is no judgement of the move."`
	Default  bool   `json:"default,omitempty" doc:"The move was a timeout or a fallback, and not the player's choice."`
}

// Mark says how bad a move was. Each game sets the losses that earn one.
type Mark string

// The marks, from bad to worse.
const (
	Mistake Mark = "mistake"
	Blunder Mark = "blunder"
)

// ReviewRecord grades a session from a spectator's view and its steps, of which
// it needs only the moves. It refuses as CheckReviewable does.
func ReviewRecord(game Game, view *View, steps []Step) (*Review, error) {
	if err := CheckReviewable(game, view); err != nil {
		return nil, err
	}
	moves := slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Kind != KindMove || step.Action == nil })
	reviewer := game.(Reviewer)
	var solverSeats []int
	for i, seat := range view.Seats {
		if seat.Bot == reviewer.Solver().Bot {
			solverSeats = append(solverSeats, i+1)
		}
	}
	review, err := reviewer.Review(&Table{Seats: len(view.Seats), Options: view.Options, Seed: *view.Seed, Fixed: view.Dice}, moves, solverSeats)
	if err == nil && (len(review.Decisions) != len(moves) || len(review.Players) != len(view.Seats)) {
		err = errors.New("its game must give one decision for each move, and one player for each seat")
	}
	if err != nil {
		return nil, fmt.Errorf("review the session %s: %w", Quote(view.ID), err)
	}
	review.Solver = reviewer.Solver().Bot
	review.Decisions = append([]Decision{}, review.Decisions...)
	for i, move := range moves {
		decision := &review.Decisions[i]
		decision.Seq, decision.Seat, decision.Action, decision.Default = move.Seq, move.Seat, *move.Action, move.Timeout || move.Fallback
		player := &review.Players[move.Seat-1]
		if player.Decisions++; decision.Loss != nil {
			decision.round()
			player.Graded++
			player.Loss += *decision.Loss
		}
	}
	for i := range review.Players {
		player := &review.Players[i]
		player.Seat, player.Loss, player.Luck, player.Par = i+1, toMillionths(player.Loss), toMillionths(player.Luck), toMillionths(player.Par)
	}
	return review, nil
}

// CheckReviewable returns NotReviewable, with the cause, unless the session is
// finished, its seed is public and its game is a Reviewer.
func CheckReviewable(game Game, view *View) error {
	_, isSolved := game.(Reviewer)
	switch {
	case !isSolved:
		return Errorf(NotReviewable, "%s has no solver, so its moves cannot be graded.", game.Info().Title)
	case view.Status == Cancelled:
		return Errorf(NotReviewable, "The session was cancelled before it began, so it has no moves to grade.")
	case view.Status != Finished:
		return Errorf(NotReviewable, "The session is %s. It can be reviewed once it is finished.", view.Status)
	case view.Seed == nil:
		return Errorf(NotReviewable, "The session's seed is withheld, and a review would give away what was hidden.")
	}
	return nil
}

func (d *Decision) round() {
	d.Loss = new(toMillionths(*d.Loss))
	for i, choice := range d.Choices {
		if choice.Value != nil {
			d.Choices[i].Value = new(toMillionths(*choice.Value))
		}
	}
}

// toMillionths drops the digits that are only rounding, and the sign of a zero.
func toMillionths(value float64) float64 { return math.Round(value*1e6)/1e6 + 0 }
