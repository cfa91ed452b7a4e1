package web

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor/parlor/engine"
)

// promisesReview reports whether a session has a review, or will have once it is finished.
func promisesReview(game engine.Game, view *engine.View) bool {
	_, isSolved := game.(engine.Reviewer)
	return isSolved && view.RevealSeed && view.Status != engine.Cancelled
}

// recordReview is a review as the record shows it. Its methods take nil for a game that has none.
type recordReview struct {
	Solver, Unit string
	Players      []playerTotals

	// Mistakes has the seq of each move with a mark, blunders included.
	Mistakes []int

	// Hands counts those played, and Solved has the numbers of those that are solved.
	// WhyUnsolved has each reason that is given for the others.
	Hands       int
	Solved      []int
	WhyUnsolved []string

	// HasGaps is true if some move of a solved hand is not graded.
	HasGaps bool

	// FirstMove and LastMove are seqs, or 0 if no move was made.
	FirstMove, LastMove int

	// decisions are in order. A review that was loaded has only some.
	decisions []engine.Decision
}

func newRecordReview(game engine.Game, view *engine.View, review *engine.Review) *recordReview {
	shown := &recordReview{Solver: review.Solver, Unit: game.Info().ScoreUnit(), decisions: review.Decisions}
	longest := 1.0
	for _, player := range review.Players {
		longest = max(longest, math.Abs(player.Luck), math.Abs(float64(player.Net)-player.Luck))
	}
	for i, player := range review.Players {
		luck := amount(player.Luck).rounded()
		shown.Players = append(shown.Players, playerTotals{
			PlayerReview: player, Who: view.Seats[i],
			Parts: []resultPart{newResultPart("Luck", luck, longest), newResultPart("Play", amount(player.Net)-luck, longest)},
		})
	}
	for _, decision := range review.Decisions {
		move := &gradedMove{decision}
		shown.Players[move.Seat-1].count(move)
		shown.FirstMove, shown.LastMove = cmp.Or(shown.FirstMove, move.Seq), move.Seq
		shown.Hands = max(shown.Hands, move.Hand)
		if move.Choices != nil && !slices.Contains(shown.Solved, move.Hand) {
			shown.Solved = append(shown.Solved, move.Hand)
		}
		if move.Choices == nil && !slices.Contains(shown.WhyUnsolved, move.WhyUngraded()) {
			shown.WhyUnsolved = append(shown.WhyUnsolved, move.WhyUngraded())
		}
		shown.HasGaps = shown.HasGaps || move.Choices != nil && move.Loss == nil
		if move.OwnMark() != "" {
			shown.Mistakes = append(shown.Mistakes, move.Seq)
		}
	}
	return shown
}

// at returns the move at a step, or nil if there is none.
func (r *recordReview) at(seq int) *gradedMove {
	if r == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(r.decisions, seq, func(d engine.Decision, seq int) int { return cmp.Compare(d.Seq, seq) })
	if !found {
		return nil
	}
	return &gradedMove{r.decisions[i]}
}

// withGrades gives each move among the entries its grade.
func (r *recordReview) withGrades(entries []logEntry) []logEntry {
	for i := range entries {
		entries[i].Grade = r.at(entries[i].Seq)
	}
	return entries
}

// Start is the step at which to begin reading: the first mistake, or else the first move.
func (r *recordReview) Start() int {
	if len(r.Mistakes) > 0 {
		return r.Mistakes[0]
	}
	return max(r.FirstMove, 1)
}

// mistakesAround returns the mistakes before and after a step. Each search wraps around.
func (r *recordReview) mistakesAround(seq int) (before, after int) {
	if r == nil || len(r.Mistakes) == 0 {
		return 0, 0
	}
	count := len(r.Mistakes)
	from, _ := slices.BinarySearch(r.Mistakes, seq)
	past, _ := slices.BinarySearch(r.Mistakes, seq+1)
	return r.Mistakes[(from+count-1)%count], r.Mistakes[past%count]
}

// SolvedList is as in "1, 2 and 5", or is empty if there are too many to read.
func (r *recordReview) SolvedList() string {
	const most = 6
	if len(r.Solved) > most {
		return ""
	}
	return listedNumbers(r.Solved)
}
