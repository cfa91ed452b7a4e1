package web

import (
	"fmt"
	"math"
	"strings"

	"github.com/parlor/parlor/engine"
)

// playerTotals counts the moves that a player chose apart from those played for it.
type playerTotals struct {
	engine.PlayerReview
	Who engine.Seat `json:"-"`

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
		p.DefaultLoss += move.Cost().rounded()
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
