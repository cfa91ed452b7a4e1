package match

import (
	"cmp"
	"fmt"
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

// situationOf replays a record up to a decision, and describes it. The record must have
// been reviewed, and so be sound.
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

// valueOf returns a choice's value, or 0 if it has none, as only in a damaged file.
func valueOf(choice engine.GradedChoice) float64 { return *cmp.Or(choice.Value, new(0.0)) }

func byValue(a, b engine.GradedChoice) int { return cmp.Compare(valueOf(a), valueOf(b)) }
