package match

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
)

// figures writes a result's numbers, and says what they are.
type figures struct {
	Unit     string
	Per      string // What a mean is for, as in "a game".
	decimals int
	isSigned bool
}

func (r *Result) figures() figures {
	f := figures{Unit: printable(engine.Info{Score: r.Score}.ScoreUnit()), decimals: 2, isSigned: r.Measure != ownScore}
	if f.Per = "a game"; r.kind() == anExam {
		f.Per, f.decimals = "a hand", 3
	}
	if !f.isSigned && r.bounds != nil && *r.bounds == (bounds{0, 1}) {
		f.decimals = 3 // Win rates lie close together.
	}
	return f
}

// forLeads returns figures that always show a sign, as differences should.
func (f figures) forLeads() figures {
	f.isSigned = true
	return f
}

// Title is the unit as it begins a heading.
func (f figures) Title() string { return capitalized(f.Unit) }

// Number writes a mean or a lead. It gives no sign to one that rounds to zero.
func (f figures) Number(value float64) string {
	text := fmt.Sprintf("%+.*f", f.decimals, value)
	if strings.Trim(text, "+-0.") == "" || (!f.isSigned && value > 0) {
		return text[1:]
	}
	return text
}

// Size writes an amount that is never negative.
func (f figures) Size(value float64) string { return fmt.Sprintf("%.*f", f.decimals, value) }

// Span writes an interval, or "none" for nil.
func (f figures) Span(interval *[2]float64) string {
	if interval == nil {
		return "none"
	}
	return f.Number(interval[0]) + " to " + f.Number(interval[1])
}

// measured says what a player's mean is the mean of.
func (r *Result) measured() string {
	switch {
	case r.Measure == parLessLoss:
		return "expected winnings against bot:" + r.Solver + ", worked out from what each of its moves gave away"
	case r.Measure != ownScore:
		return "score less its table's mean"
	case r.Score.Teams:
		return "own score, which is its team's"
	}
	return "own score, since all sides can gain"
}
