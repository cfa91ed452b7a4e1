package web

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// promisesReview reports whether a session has a review, or will have once it is finished.
func promisesReview(game engine.Game, view *engine.View) bool {
	_, isSolved := game.(engine.Reviewer)
	return isSolved && view.RevealSeed && view.Status != engine.Cancelled
}

// recordReview is a review as the record shows it. A nil one marks no move.
type recordReview struct {
	Solver, Unit string
	Players      []playerTotals

	// Mistakes has the seq of each move with a mark, blunders included.
	Mistakes []int

	// Hands were played, and Solved has the numbers of those that are solved.
	// WhyUnsolved has each reason that is given for the others.
	Hands       int
	Solved      []int
	WhyUnsolved []string

	decisions []engine.Decision
}

// playerTotals counts the moves that a player chose apart from those played for it.
type playerTotals struct {
	engine.PlayerReview
	Who engine.Seat

	OwnLoss            amount
	OwnGraded          int
	Mistakes, Blunders int
	Worst              *gradedMove

	Defaults    int
	DefaultLoss amount

	// Parts are the luck and the play, which add up to Net.
	Parts []resultPart
}

// resultPart is a bar that starts from the middle. X and Width are percentages.
type resultPart struct {
	Name     string
	Amount   amount
	X, Width int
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
		shown.Hands = max(shown.Hands, move.Hand)
		if move.Choices != nil && !slices.Contains(shown.Solved, move.Hand) {
			shown.Solved = append(shown.Solved, move.Hand)
		}
		if move.Choices == nil && !slices.Contains(shown.WhyUnsolved, move.WhyUngraded()) {
			shown.WhyUnsolved = append(shown.WhyUnsolved, move.WhyUngraded())
		}
		if move.OwnMark() != "" {
			shown.Mistakes = append(shown.Mistakes, move.Seq)
		}
	}
	return shown
}

func newResultPart(name string, part amount, longest float64) resultPart {
	bar := resultPart{Name: name, Amount: part, X: 50, Width: int(math.Round(50 * math.Abs(float64(part)) / longest))}
	if part < 0 {
		bar.X -= bar.Width
	}
	return bar
}

func (p *playerTotals) count(move *gradedMove) {
	if move.Default {
		p.Defaults++
		p.DefaultLoss += move.Cost()
		return
	}
	if move.Loss != nil {
		p.OwnGraded++
		p.OwnLoss += move.Cost()
	}
	switch move.Mark {
	case engine.Mistake:
		p.Mistakes++
	case engine.Blunder:
		p.Blunders++
	default:
		return
	}
	if p.Worst == nil || move.Cost() > p.Worst.Cost() {
		p.Worst = move
	}
}

// OwnMoves counts the moves that the player chose.
func (p playerTotals) OwnMoves() int { return p.Decisions - p.Defaults }

// Result is Net, with its sign.
func (p playerTotals) Result() string { return strings.TrimSuffix(amount(p.Net).Signed(), ".00") }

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

// marked gives each move among the entries its grade.
func (r *recordReview) marked(entries []logEntry) []logEntry {
	for i := range entries {
		entries[i].Grade = r.at(entries[i].Seq)
	}
	return entries
}

// Start is the step at which to begin reading: the first mistake, or else the first move.
func (r *recordReview) Start() int {
	switch {
	case len(r.Mistakes) > 0:
		return r.Mistakes[0]
	case len(r.decisions) > 0:
		return r.decisions[0].Seq
	}
	return 1
}

// around returns the mistakes before and after a step. Each search goes round the end.
func (r *recordReview) around(seq int) (before, after int) {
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

// amount is so much of a game's score, shown to two places.
type amount float64

func (a amount) rounded() amount { return amount(math.Round(float64(a)*100) / 100) }

func (a amount) String() string { return fmt.Sprintf("%.2f", math.Abs(float64(a.rounded()))) }

// Signed gives a sign to any amount but zero.
func (a amount) Signed() string {
	switch {
	case a.rounded() > 0:
		return "+" + a.String()
	case a.rounded() < 0:
		return "−" + a.String()
	}
	return a.String()
}
