package records

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// recordedGame stands in for a game whose real rules cannot play a record. It follows the
// record move by move, and knows only what that says.
type recordedGame struct {
	info    engine.Info
	rules   engine.Game // Nil if this release lacks the game.
	session *engine.View
	movers  []int
	scores  []int
	teams   []string
}

func newRecordedGame(rules engine.Game, record *client.Record) (*recordedGame, error) {
	session := record.Session
	r := &recordedGame{rules: rules, session: session, info: engine.Info{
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

func (r *recordedGame) Info() engine.Info                { return r.info }
func (r *recordedGame) Start(*engine.Table) engine.State { return r.NewState() }
func (r *recordedGame) NewState() engine.State           { return &recordedState{recordedGame: r} }
func (r *recordedGame) Draw(*engine.View) *engine.Scene  { return nil }

// Describe has words only for the position at which the record was saved.
func (r *recordedGame) Describe(view *engine.View) string {
	if view.Moves == len(r.movers) && r.session.Text != "" {
		return r.session.Text
	}
	return "The record does not give the position at this step."
}

// Narrate uses the real game's words, if there are any. It returns "" if a damaged step
// makes them panic.
func (r *recordedGame) Narrate(step engine.Step, names []string) (words string) {
	defer func() { _ = recover() }()
	if illustrator, ok := r.rules.(engine.Illustrator); ok {
		words = illustrator.Narrate(step, names)
	}
	return words
}

// recordedState counts the moves of a recordedGame that have been played.
type recordedState struct {
	recordedGame *recordedGame
	Moves        int `json:"moves"`
}

func (s *recordedState) ToAct() []int {
	if s.Moves < len(s.recordedGame.movers) {
		return []int{s.recordedGame.movers[s.Moves]}
	}
	return s.recordedGame.session.ToAct
}

func (s *recordedState) View(int) any {
	if s.Moves == len(s.recordedGame.movers) && s.recordedGame.session.State != nil {
		return s.recordedGame.session.State
	}
	return struct{}{}
}

func (s *recordedState) Play(*engine.Table, int, engine.Action) { s.Moves++ }
func (s *recordedState) Choices(int) []engine.Choice            { return nil }
func (s *recordedState) Default(int) engine.Action              { return engine.Action{} }
func (s *recordedState) Scores() []int                          { return s.recordedGame.scores }
func (s *recordedState) Teams() []string                        { return s.recordedGame.teams }
