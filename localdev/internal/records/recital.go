package records

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// recital is a game that follows one record move by move, for when the real rules cannot.
type recital struct {
	info    engine.Info
	rules   engine.Game // Nil if this release lacks the game.
	session *engine.View
	movers  []int
	scores  []int
	teams   []string
}

func newRecital(rules engine.Game, record *client.Record) (*recital, error) {
	session := record.Session
	r := &recital{rules: rules, session: session, info: engine.Info{
		Title: session.Game, Rules: "This release of parlor does not have the game's rules.", Scoring: "As the record gives it.",
	}}
	if rules != nil {
		r.info = rules.Info()
	}
	r.info.ID, r.info.RulesVersion = session.Game, session.RulesVersion
	for _, step := range record.Steps {
		if step.Kind == engine.KindMove {
			r.movers = append(r.movers, step.Seat)
		}
	}
	for i, seat := range session.Seats {
		if seat.Score != nil {
			r.scores, r.teams = append(r.scores, *seat.Score), append(r.teams, seat.Team)
		} else if session.Status == engine.Finished {
			return nil, fmt.Errorf("it is finished, but seat %d has no score", i+1)
		}
	}
	if slices.ContainsFunc(session.ToAct, func(seat int) bool { return seat < 1 || seat > len(session.Seats) }) {
		return nil, fmt.Errorf("to_act is %s, at a table of %d", show(session.ToAct), len(session.Seats))
	}
	return r, nil
}

func (r *recital) Info() engine.Info                { return r.info }
func (r *recital) Start(*engine.Table) engine.State { return r.NewState() }
func (r *recital) NewState() engine.State           { return &recited{recital: r} }
func (r *recital) Draw(*engine.View) *engine.Scene  { return nil }

// Describe has words only for the position at which the record was saved.
func (r *recital) Describe(view *engine.View) string {
	if view.Moves == len(r.movers) && r.session.Text != "" {
		return r.session.Text
	}
	return "The record does not give the position at this step."
}

// Narrate borrows the game's words, which may not survive a damaged step.
func (r *recital) Narrate(step engine.Step, names []string) (words string) {
	defer func() { _ = recover() }()
	if illustrator, ok := r.rules.(engine.Illustrator); ok {
		words = illustrator.Narrate(step, names)
	}
	return words
}

// recited is how far a recital has come.
type recited struct {
	recital *recital
	Moves   int `json:"moves"`
}

func (s *recited) ToAct() []int {
	if s.Moves < len(s.recital.movers) {
		return []int{s.recital.movers[s.Moves]}
	}
	return s.recital.session.ToAct
}

func (s *recited) View(int) any {
	if s.Moves == len(s.recital.movers) && s.recital.session.State != nil {
		return s.recital.session.State
	}
	return struct{}{}
}

func (s *recited) Play(*engine.Table, int, engine.Action) { s.Moves++ }
func (s *recited) Choices(int) []engine.Choice            { return nil }
func (s *recited) Default(int) engine.Action              { return engine.Action{} }
func (s *recited) Scores() []int                          { return s.recital.scores }
func (s *recited) Teams() []string                        { return s.recital.teams }
