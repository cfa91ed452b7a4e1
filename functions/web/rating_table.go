package web

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/rating"
)

// ratingTable is the players of one game, or the games of one player.
type ratingTable struct {
	Subject string
	arena.Ranking
	Rows []ratingRow
}

func (t ratingTable) ByMean() bool { return t.RankedBy == rating.ByMeanScore }

func (t *ratingTable) add(row ratingRow) {
	value, interval := t.RankedBy.Of(row.Rating)
	row.Value, row.Low, row.High = value, min(interval[0], value), max(interval[1], value)
	t.Rows = append(t.Rows, row)
}

// Figure writes a row's Value, Low or High.
func (t ratingTable) Figure(value float64) string {
	if t.ByMean() {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

type ratingRow struct {
	rating.Rating
	IsAnchor          bool
	BeginsProvisional bool // It has a heading above it.
	Game              link // Shown in place of the player, if it is set.

	// Value is the figure that ranks, and Low and High are its interval.
	Value, Low, High float64
}

// Who is the player as a seat, so that its name is marked as it is everywhere.
func (r ratingRow) Who() engine.Seat {
	if r.Bot {
		return engine.Seat{Name: r.Name, Bot: r.Name}
	}
	return engine.Seat{Name: r.Name, Registered: true}
}

// Mean gives a score between 0 and 1, such as a share of wins, a second decimal.
func (r ratingRow) Mean() string {
	if r.MeanScore > 0 && r.MeanScore < 1 {
		return fmt.Sprintf("%.2f", r.MeanScore)
	}
	return fmt.Sprintf("%.1f", r.MeanScore)
}

// Ahead is the chance of being better than the next row. It is never shown as 0% or 100%.
func (r ratingRow) Ahead() string {
	switch {
	case r.AheadOfNext == nil:
		return ""
	case *r.AheadOfNext > 0.99:
		return ">99%"
	case *r.AheadOfNext < 0.01:
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100**r.AheadOfNext)
}

// marginCell is one of a row's margins. With none, only its Label is set.
type marginCell struct {
	Label, Figure, Span string
	Games               int
}

func (r ratingRow) Margins() []marginCell {
	return []marginCell{marginCellOf("margin", r.Margin), marginCellOf("against the house", r.HouseMargin)}
}

func marginCellOf(label string, m *rating.Margin) marginCell {
	if m == nil {
		return marginCell{Label: label}
	}
	decimals := 1
	if m.CI95[1]-m.CI95[0] < 1 {
		decimals = 2
	} else if max(-m.CI95[0], m.CI95[1]) >= 100 {
		decimals = 0
	}
	signed := func(value float64) string {
		text := fmt.Sprintf("%+.*f", decimals, value)
		if strings.Trim(text, "+-0.") == "" {
			return text[1:]
		}
		return strings.Replace(text, "-", "−", 1)
	}
	return marginCell{label, signed(m.Mean), signed(m.CI95[0]) + " to " + signed(m.CI95[1]), m.Games}
}
