package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// situation is a decision as its player faced it, with the solver's view of each choice.
type situation struct {
	Seq     int      `json:"seq"`
	Holding string   `json:"holding"` // Its own dice or cards, and what they make.
	Pot     *int     `json:"pot,omitempty"`
	SoFar   []string `json:"so_far"` // The hand's earlier moves.

	Action  engine.Action         `json:"action"`
	Choices []engine.GradedChoice `json:"choices"`
	Note    string                `json:"note,omitempty"` // The player's own reasoning.
}

// situationOf plays a record that has been reviewed, and so is sound, up to a decision.
func situationOf(game engine.Game, record *client.Record, decision engine.Decision) *situation {
	s := &situation{Seq: decision.Seq, SoFar: []string{}, Action: decision.Action, Choices: decision.Choices, Note: record.Steps[decision.Seq-1].Note}
	table := &engine.Table{Seats: len(record.Session.Seats), Options: record.Session.Options, Seed: *record.Session.Seed}
	var names []string
	for seat := range table.Seats {
		names = append(names, fmt.Sprint("Seat ", seat+1))
	}
	state := game.Start(table)
	for _, step := range record.Steps[:decision.Seq-1] {
		if step.Kind == engine.KindMove {
			s.SoFar = append(s.SoFar, names[step.Seat-1]+" "+engine.Narrate(game, step, names)+".")
			engine.Apply(state, table, step.Seat, *step.Action)
		}
	}
	if scene := engine.Draw(game, seatsView(state, decision.Seat, table.Options)); scene != nil {
		s.Holding, s.Pot = holdingAt(scene.Places[decision.Seat-1]), scene.Pot
	}
	return s
}

func holdingAt(place engine.Place) string {
	var pieces []string
	for _, die := range place.Dice {
		pieces = append(pieces, strconv.Itoa(die.Value))
	}
	for _, card := range place.Cards {
		pieces = append(pieces, card.Name)
	}
	if place.Caption == "" {
		return strings.Join(pieces, ", ")
	}
	return strings.Join(pieces, ", ") + " (" + place.Caption + ")"
}

// valueOf takes a missing value, which only a damaged file has, for 0.
func valueOf(choice engine.GradedChoice) float64 { return *cmp.Or(choice.Value, new(0.0)) }

func byValue(a, b engine.GradedChoice) int { return cmp.Compare(valueOf(a), valueOf(b)) }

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
