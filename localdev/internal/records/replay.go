package records

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// replay plays a record's moves by its game's rules, and checks every other step against
// what the game does. A difference is an error that wraps ErrDiffers.
type replay struct {
	game   engine.Game
	record *client.Record
	table  engine.Table
	state  engine.State // Nil before the start.

	// beforeMove, if set, is called with each legal move before it is played.
	beforeMove func(engine.Step)

	expected    []engine.Step // The steps that must come next.
	announced   []engine.Step // What the game announced at the latest move, or at the start.
	told        []engine.Step // What the game told at the step that is being taken.
	moverVoice  engine.Voice  // As it was before the latest move.
	missed      map[int]int   // Deadlines missed in a row, by seat.
	absent      []int         // The seats that were given to agents that had not come.
	left        []int         // The seats that rank last for having gone away, in order.
	moves, turn int
}

func newReplay(game engine.Game, record *client.Record) (*replay, error) {
	table, err := tableOf(game, record.Session)
	if err != nil {
		return nil, err
	}
	r := &replay{game: game, record: record, table: table, missed: map[int]int{}}
	facts, _ := json.Marshal(map[string]string{"commitment": record.Session.Commitment}) // Strings always encode.
	r.expected = []engine.Step{{Kind: engine.KindCreated, Facts: facts}}
	return r, nil
}

// run checks every step, that they reach the game's end, and that the record's session agrees.
func (r *replay) run() error {
	if err := r.runSteps(); err != nil {
		return err
	}
	switch next := fmt.Sprintf("step %d", len(r.record.Steps)+1); {
	case len(r.expected) > 0:
		return differs(next, "it is missing, expected kind %q", r.expected[0].Kind)
	case r.state == nil || len(r.state.ToAct()) > 0:
		return differs(next, "it is missing, and the game is not over")
	}
	return r.checkSession()
}

// runSteps checks every step, and lets them stop before the game's end.
func (r *replay) runSteps() error {
	var previous engine.Step
	for i, step := range r.record.Steps {
		if step.Seq != i+1 {
			return differs(fmt.Sprintf("step %d", i+1), "seq is %d, expected %d: a step is missing or out of place", step.Seq, i+1)
		}
		if step.At.Before(previous.At.Time) {
			return differs(stepLabel(step), "at is %s, before the step that it follows", show(step.At))
		}
		r.told = nil
		told, err := r.checkSaidAside(step)
		if err == nil {
			err = r.checkStep(step, previous)
		}
		if err := cmp.Or(err, checkRemoved(step), checkTold(step, told, r.told)); err != nil {
			return err
		}
		previous = step
	}
	return nil
}

// runMoves checks only that the moves are legal, which is several times quicker than run.
func (r *replay) runMoves() error {
	r.state = r.game.Start(&r.table)
	r.expectAnnounced(true)
	for _, step := range r.record.Steps {
		switch step.Kind {
		case engine.KindBack:
			r.missed[step.Seat] = 0
		case engine.KindMove:
			if err := r.playMove(step); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkStep checks that a step can come next, and applies it.
func (r *replay) checkStep(step, previous engine.Step) error {
	switch {
	case step.IsSayOf(previous):
		// With nothing due, it may be no say, but a message sent in the same millisecond.
		if len(r.expected) == 0 && r.checkMessage("", step, r.voiceOf(step.Seat)) == nil {
			return nil
		}
		return r.checkMessage(stepLabel(step), step, r.moverVoice)
	case len(r.expected) > 0:
		return r.checkExpected(step)
	case step.Kind == engine.KindMessage:
		return r.checkMessage(stepLabel(step), step, r.voiceOf(step.Seat))
	case r.state == nil && step.Kind == engine.KindJoin && r.hasSeat(step.Seat):
		return r.checkJoin(step)
	case r.state == nil && step.Kind == engine.KindStart:
		r.state = r.game.Start(&r.table)
		r.expectAnnounced(true)
		r.expectAbsentAway()
		return nil
	case r.state == nil:
		return differs(stepLabel(step), "expected the start, a message, or a join to one of the seats")
	case len(r.state.ToAct()) == 0:
		return differs(stepLabel(step), "the game is over, so only a message can follow")
	case step.Kind == engine.KindBack && r.isAway(step.Seat):
		r.missed[step.Seat] = 0
		return nil
	case step.Kind == engine.KindMove:
		return r.playMove(step)
	}
	return differs(stepLabel(step), "the game has no such step here, expected a move by seat %s", show(r.state.ToAct()))
}

// checkExpected checks a step against the first of those that must come next.
func (r *replay) checkExpected(step engine.Step) error {
	want, where := r.expected[0], stepLabel(step)
	r.expected, r.told = r.expected[1:], want.Asides
	if err := cmp.Or(checkSame(where, "kind", step.Kind, want.Kind), checkSame(where, "seat", fieldsOf(step)["seat"], fieldsOf(want)["seat"])); err != nil {
		return err
	}
	if step.Kind == engine.KindAway {
		return r.checkAway(step)
	}
	if step.Kind == engine.KindEnd {
		return r.checkEnd(step)
	}
	return checkSame(where, "", fieldsOf(step), fieldsOf(want))
}

// expectAnnounced follows the start or a move. It expects the steps that the game
// announced, and then the end if nobody is to act.
func (r *replay) expectAnnounced(opensTurn bool) {
	r.announced, r.table.Announced = r.table.Announced, nil
	r.expected = append(r.expected, r.announced...)
	r.told, r.table.Told = r.table.Told, nil
	if len(r.state.ToAct()) == 0 {
		r.expected = append(r.expected, engine.Step{Kind: engine.KindEnd})
	} else if opensTurn {
		r.turn++
	}
}

func (r *replay) hasSeat(seat int) bool { return seat >= 1 && seat <= r.table.Seats }

func factsOf(step engine.Step) map[string]any {
	facts := map[string]any{}
	_ = json.Unmarshal(step.Facts, &facts) // A step with no facts has none to decode.
	return facts
}

// fieldsOf returns a step's facts with its seat, which a game may announce as one of them.
func fieldsOf(step engine.Step) map[string]any {
	fields := factsOf(step)
	if step.Seat != 0 {
		fields["seat"] = float64(step.Seat)
	}
	return fields
}

// replayOf returns the replay of a finished game's record, or an error if it is not one,
// or this release lacks its rules.
func replayOf(catalog engine.Catalog, record *client.Record) (*replay, error) {
	if record == nil || record.Session == nil {
		return nil, unchecked(`it has no "session"`)
	}
	session := record.Session
	if session.Status != engine.Finished {
		return nil, unchecked("the game is not finished: its status is %s", show(session.Status))
	}
	game, err := rulesOf(catalog, session)
	if err != nil {
		return nil, unchecked("%w", err)
	}
	return newReplay(game, record)
}

func rulesOf(catalog engine.Catalog, session *engine.View) (engine.Game, error) {
	if catalog.Newest(session.Game) == nil {
		return nil, fmt.Errorf("this release of parlor has no game %s", show(session.Game))
	}
	game, err := catalog.Version(session.Game, session.RulesVersion)
	if err != nil {
		return nil, fmt.Errorf("this release of parlor lacks version %d of the rules of %s", session.RulesVersion, session.Game)
	}
	return game, nil
}

// nearestRules returns the session's own version of its game or else the newest, which may
// still read its steps. It returns nil for a game that this release does not have.
func nearestRules(catalog engine.Catalog, session *engine.View) engine.Game {
	if game, err := catalog.Version(session.Game, session.RulesVersion); err == nil {
		return game
	}
	return catalog.Newest(session.Game)
}

// tableOf returns the table of a session, with its options in full. It returns ErrDiffers
// for settings that the engine would have refused.
func tableOf(game engine.Game, session *engine.View) (engine.Table, error) {
	spec := engine.Spec{Options: session.Options, Dice: session.Dice, Seats: make([]engine.SeatSpec, len(session.Seats))}
	for i := range spec.Seats {
		spec.Seats[i].Open = true
	}
	created, _, err := engine.Create(game, spec, engine.Origin{}, time.Time{})
	if err != nil {
		return engine.Table{}, differs("session", "its settings are not possible: %s", printable(err.Error()))
	}
	table := engine.Table{Seats: len(session.Seats), Options: created.View(engine.Spectator).Options, Fixed: session.Dice}
	if session.Seed != nil {
		table.Seed = *session.Seed
	}
	return table, nil
}
