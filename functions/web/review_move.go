package web

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// gradedMove is a decision, and the words for it.
type gradedMove struct{ engine.Decision }

// OwnMark is empty for a move that the player did not choose.
func (m *gradedMove) OwnMark() engine.Mark {
	if m.Default {
		return ""
	}
	return m.Mark
}

// StyleName is as in "Value bet". A move that the player did not choose has none.
func (m *gradedMove) StyleName() string {
	if m.Default {
		return ""
	}
	return capitalized(strings.ReplaceAll(m.Style, "_", " "))
}

// Cost is the loss, or 0 if the move is not graded.
func (m *gradedMove) Cost() amount {
	if m.Loss == nil {
		return 0
	}
	return amount(*m.Loss)
}

// IsBest allows for a loss too small to show.
func (m *gradedMove) IsBest() bool { return m.Loss != nil && m.Cost().rounded() == 0 }

// Better names a best choice: of several, the one that the solver takes most.
func (m *gradedMove) Better() string {
	better := choiceRow{probability: -1}
	for _, row := range m.Rows() {
		if row.Best && row.probability > better.probability {
			better = row
		}
	}
	return better.Name
}

func (m *gradedMove) WhyUngraded() string { return sentence(m.Ungraded) }

// choiceRow is one of a decision's bars.
type choiceRow struct {
	Name, Worth  string
	Played, Best bool
	probability  float64
}

func (m *gradedMove) Rows() (rows []choiceRow) {
	best := math.Inf(-1)
	for _, choice := range m.Choices {
		if choice.Value != nil {
			best = max(best, *choice.Value)
		}
	}
	for _, choice := range m.Choices {
		row := choiceRow{
			Name: actionName(choice.Action), probability: choice.Probability,
			Played: choice.Action.Name == m.Action.Name && maps.Equal(choice.Action.Args, m.Action.Args),
		}
		if choice.Value != nil {
			row.Worth, row.Best = amount(*choice.Value).Signed(), amount(best-*choice.Value).rounded() == 0
		}
		rows = append(rows, row)
	}
	return rows
}

// Percent is the length of the row's bar.
func (c choiceRow) Percent() int { return int(math.Round(100 * c.probability)) }

// Often does not round a choice to never or always.
func (c choiceRow) Often() string {
	switch percent := c.Percent(); {
	case percent == 0 && c.probability > 0:
		return "<1%"
	case percent == 100 && c.probability < 1:
		return ">99%"
	default:
		return fmt.Sprintf("%d%%", percent)
	}
}

// actionName is as in "reroll die 2".
func actionName(action engine.Action) string {
	name := action.Name
	for _, arg := range slices.Sorted(maps.Keys(action.Args)) {
		name += fmt.Sprintf(" %s %d", arg, action.Args[arg])
	}
	return strings.ReplaceAll(name, "_", " ")
}

// moveAnalysis is what the replay says of the move at its step.
type moveAnalysis struct {
	*gradedMove
	Entry logEntry
	Unit  string

	// Held is what the player had as it chose, which the move may have changed on the table.
	Held *engine.Place

	// Number counts the mistakes up to this one, if it is one, out of Of.
	Number, Of int
}

// analyse takes the frames of the step before an entry and of the entry itself.
// It returns nil for anything but a move of a reviewed game.
func (r *recordReview) analyse(entry logEntry, before, after engine.Frame) *moveAnalysis {
	move := r.at(entry.Seq)
	if move == nil {
		return nil
	}
	analysis := &moveAnalysis{gradedMove: move, Entry: entry, Unit: r.Unit, Number: slices.Index(r.Mistakes, entry.Seq) + 1, Of: len(r.Mistakes)}
	scene := before.Open
	if scene == nil || scene.Settled { // No frame stands between a hand's result and the next one's first move.
		scene = after.Open
		if len(move.Action.Args) > 0 { // It may have changed what was held, as a reroll does.
			scene = nil
		}
	}
	if scene != nil {
		analysis.Held = &scene.Places[move.Seat-1]
	}
	return analysis
}
