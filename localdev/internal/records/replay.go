package records

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// replay plays a record's moves by its game's rules, and holds each other step
// to what the game does.
type replay struct {
	game   engine.Game
	record *client.Record
	table  engine.Table
	state  engine.State // Nil before the start.

	// beforeMove, if set, is called with each legal move before it is played.
	beforeMove func(engine.Step)

	due         []engine.Step // The steps that must come next.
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
	r.due = []engine.Step{{Kind: engine.KindCreated, Facts: facts}}
	return r, nil
}

func (r *replay) run() error {
	if err := r.runSteps(); err != nil {
		return err
	}
	switch next := fmt.Sprintf("step %d", len(r.record.Steps)+1); {
	case len(r.due) > 0:
		return differs(next, "it is missing, expected kind %q", r.due[0].Kind)
	case r.state == nil || len(r.state.ToAct()) > 0:
		return differs(next, "it is missing, and the game is not over")
	}
	return r.checkSession()
}

// runSteps does not mind where the steps stop.
func (r *replay) runSteps() error {
	var previous engine.Step
	for i, step := range r.record.Steps {
		if step.Seq != i+1 {
			return differs(fmt.Sprintf("step %d", i+1), "seq is %d, expected %d: a step is missing or out of place", step.Seq, i+1)
		}
		if step.At.Before(previous.At.Time) {
			return differs(placeOf(step), "at is %s, before the step that it follows", show(step.At))
		}
		r.told = nil
		told, err := r.checkSaidAside(step)
		if err == nil {
			err = r.take(step, previous)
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
	r.follow(true)
	for _, step := range r.record.Steps {
		switch step.Kind {
		case engine.KindBack:
			r.missed[step.Seat] = 0
		case engine.KindMove:
			if err := r.takeMove(step); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *replay) take(step, previous engine.Step) error {
	switch {
	case step.IsSayOf(previous):
		// With nothing due, it may be no say, but a message sent in the same millisecond.
		if len(r.due) == 0 && r.checkMessage("", step, r.voiceOf(step.Seat)) == nil {
			return nil
		}
		return r.checkMessage(placeOf(step), step, r.moverVoice)
	case len(r.due) > 0:
		return r.takeDue(step)
	case step.Kind == engine.KindMessage:
		return r.checkMessage(placeOf(step), step, r.voiceOf(step.Seat))
	case r.state == nil && step.Kind == engine.KindJoin && r.hasSeat(step.Seat):
		return r.takeJoin(step)
	case r.state == nil && step.Kind == engine.KindStart:
		r.state = r.game.Start(&r.table)
		r.follow(true)
		r.expectAbsentAway()
		return nil
	case r.state == nil:
		return differs(placeOf(step), "expected the start, a message, or a join to one of the seats")
	case len(r.state.ToAct()) == 0:
		return differs(placeOf(step), "the game is over, so only a message can follow")
	case step.Kind == engine.KindBack && r.isAway(step.Seat):
		r.missed[step.Seat] = 0
		return nil
	case step.Kind == engine.KindMove:
		return r.takeMove(step)
	}
	return differs(placeOf(step), "the game has no such step here, expected a move by seat %s", show(r.state.ToAct()))
}

func (r *replay) takeDue(step engine.Step) error {
	want, where := r.due[0], placeOf(step)
	r.due, r.told = r.due[1:], want.Asides
	if err := cmp.Or(same(where, "kind", step.Kind, want.Kind), same(where, "seat", fieldsOf(step)["seat"], fieldsOf(want)["seat"])); err != nil {
		return err
	}
	if step.Kind == engine.KindAway {
		return r.takeAway(step)
	}
	if step.Kind == engine.KindEnd {
		return r.takeEnd(step)
	}
	return same(where, "", fieldsOf(step), fieldsOf(want))
}

func (r *replay) takeMove(step engine.Step) error {
	if err := r.checkMove(step); err != nil {
		return err
	}
	if r.beforeMove != nil {
		r.beforeMove(step)
	}
	r.moves, r.moverVoice = r.moves+1, r.voiceOf(step.Seat)
	if !step.Timeout {
		r.missed[step.Seat] = 0
	} else if r.missed[step.Seat]++; r.missed[step.Seat] == missesUntilAway {
		r.due = append(r.due, engine.Step{Kind: engine.KindAway, Seat: step.Seat})
	}
	r.follow(engine.Apply(r.state, &r.table, step.Seat, *step.Action))
	return nil
}

func (r *replay) checkMove(step engine.Step) error {
	where := placeOf(step)
	if toAct := r.state.ToAct(); !slices.Contains(toAct, step.Seat) {
		return differs(where, "seat is %d, expected one of %s", step.Seat, show(toAct))
	}
	choices := r.state.Choices(step.Seat)
	if step.Action == nil || !slices.ContainsFunc(choices, func(c engine.Choice) bool { return takes(*step.Action, c) }) {
		return differs(where, "action is %s, expected one of %s", show(step.Action), showChoices(choices))
	}
	isBot := r.record.Session.Seats[step.Seat-1].Bot != ""
	switch {
	case step.Timeout && isBot:
		return differs(where, "timeout is true, but a house bot misses no deadline")
	case step.Timeout && (step.Fallback || step.Note != "" || step.Removed):
		return differs(where, "timeout is true, but the move has a note or is a fallback")
	case step.Timeout:
		return same(where, "the timeout's action", step.Action, r.state.Default(step.Seat))
	case r.isAway(step.Seat):
		return differs(where, "timeout is false, but seat %d is away", step.Seat)
	}
	return nil
}

// takes reports whether an action is just what the engine stores for a choice.
func takes(action engine.Action, choice engine.Choice) bool {
	args := maps.Clone(choice.Args)
	for _, name := range choice.Ranged() {
		least, most := choice.Range(name)
		args[name] = min(max(action.Args[name], least), most)
	}
	return action.Name == choice.Name && maps.Equal(action.Args, args)
}

func showChoices(choices []engine.Choice) string {
	offers := make([]any, len(choices))
	for i, choice := range choices {
		offer, _ := generic(choice).(map[string]any)
		delete(offer, "turn")
		offers[i] = offer
	}
	return show(offers)
}

// follow expects what the game announced, and then its end or its next turn.
func (r *replay) follow(opensTurn bool) {
	r.announced, r.table.Announced = r.table.Announced, nil
	r.due = append(r.due, r.announced...)
	r.told, r.table.Told = r.table.Told, nil
	if len(r.state.ToAct()) == 0 {
		r.due = append(r.due, engine.Step{Kind: engine.KindEnd})
	} else if opensTurn {
		r.turn++
	}
}

func (r *replay) takeEnd(step engine.Step) error {
	scores, recorded := r.state.Scores(), factsOf(step)
	end := map[string]any{"status": engine.Finished, "scores": scores, "ranks": ranks(scores, r.left)}
	if teamed, ok := r.state.(engine.Teamed); ok {
		end["teams"] = teamed.Teams()
	}
	return cmp.Or(same(placeOf(step), "left", recorded["left"], r.left), same(placeOf(step), "", recorded, end))
}

func (r *replay) hasSeat(seat int) bool { return seat >= 1 && seat <= r.table.Seats }

func placeOf(step engine.Step) string { return fmt.Sprintf("step %d (%s)", step.Seq, show(step.Kind)) }

func factsOf(step engine.Step) map[string]any {
	facts := map[string]any{}
	_ = json.Unmarshal(step.Facts, &facts) // A step with no facts has none to decode.
	return facts
}

// fieldsOf includes the seat, which a game may announce as one of its facts.
func fieldsOf(step engine.Step) map[string]any {
	fields := factsOf(step)
	if step.Seat != 0 {
		fields["seat"] = float64(step.Seat)
	}
	return fields
}
