package match

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// largestPart returns the loss that fills a bar of the report. All the players' bars share
// that scale.
func (r *Result) largestPart() float64 {
	largest := closeCall
	for _, p := range r.Players {
		if p.ExamStanding != nil && len(p.ByPhase) > 0 {
			largest = max(largest, p.ByPhase[0].Loss, p.ByKind[0].Loss)
		}
	}
	return largest
}

// ShareOf returns how much of a bar the part fills.
func (p lossPart) ShareOf(largest float64) float64 { return p.Loss / largest }

// lossTable is what the template of a player's losses, by phase or by kind, is given.
type lossTable struct {
	Report  *report
	Heading string
	Parts   []lossPart
}

// Parts gives a table of losses what it needs of the report around it.
func (r *report) Parts(heading string, parts []lossPart) lossTable {
	return lossTable{r, heading, parts}
}

// File is where the folder keeps the hand's records.
func (m mistake) File() string { return fmt.Sprintf(recordsFile, m.Hand) }

// choiceRow is one line of a report's table of choices.
type choiceRow struct {
	Words              string
	Value, Probability float64
	IsPlayed           bool
}

// Rows lists the choices, best first.
func (s *situation) Rows() (rows []choiceRow) {
	for _, choice := range slices.SortedStableFunc(slices.Values(s.Choices), func(a, b engine.GradedChoice) int { return byValue(b, a) }) {
		words := wordsFor(choice.Action)
		rows = append(rows, choiceRow{words, valueOf(choice), choice.Probability, words == wordsFor(s.Action)})
	}
	return rows
}

func wordsFor(action engine.Action) string {
	words := action.Name
	for _, name := range slices.Sorted(maps.Keys(action.Args)) {
		words += fmt.Sprint(" ", name, " ", action.Args[name])
	}
	return words
}
