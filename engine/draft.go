package engine

import (
	"slices"
	"time"
)

// draft is a private copy of a session that one pure step is changing, with
// the steps that it has added.
type draft struct {
	*Session
	steps     []RawStep
	ownsState bool
}

func (s *Session) draft(now time.Time) *draft {
	next := *s.shiftedToClock(now, 0)
	next.data.Seats = slices.Clone(s.data.Seats)
	next.data.readClock(now)
	return &draft{Session: &next}
}

func (d *draft) add(step Step) *RawStep {
	d.data.Seq++
	step.Seq, step.At = d.data.Seq, Time{d.data.UpdatedAt.time()}
	d.steps = append(d.steps, RawStep{step: step.withTold(step.Asides)})
	return &d.steps[len(d.steps)-1]
}

// withTold gives a step the asides that a game told at it.
func (s Step) withTold(told []Step) Step {
	for i := range told {
		told[i].Seq, told[i].At = s.Seq, s.At
	}
	s.Asides = told
	return s
}

func (s *Session) table() *Table {
	return &Table{Seats: len(s.data.Seats), Options: s.data.Options, Seed: s.data.Seed, Fixed: s.data.Fixed}
}

func (d *draft) start() {
	d.data.Status = Active
	table := d.table()
	d.state, d.ownsState = d.game.Start(table), true
	d.add(Step{Kind: KindStart, Asides: table.Told})
	d.follow(table, true)
}

// play records a move and what is said with it, and applies it. The step of a
// seat that has just gone away stands between the move and its outcome.
func (d *draft) play(step Step, choice Choice, say Message, goesAway bool) {
	isAside := say.Text != "" && d.Voice(step.Seat).Private
	if isAside {
		d.addMessage(step.Seat, say) // First, so that it joins this very move.
	}
	d.recordMove(step, choice)
	recorded := len(d.steps) - 1
	if say.Text != "" && !isAside {
		d.addMessage(step.Seat, say)
	}
	if goesAway {
		d.goAway(step.Seat)
	}

	if !d.ownsState {
		d.state, d.ownsState = cloneState(d.game, d.state), true
	}
	table := d.table()
	opensTurn := Apply(d.state, table, step.Seat, choice.Action)
	d.steps[recorded].step = d.steps[recorded].step.withTold(table.Told)
	d.follow(table, opensTurn)
}

func (d *draft) recordMove(step Step, choice Choice) {
	step.Kind, step.Action = KindMove, &choice.Action
	raw := d.add(step)
	raw.shownAs = d.publicName(step.Seat, choice)
	raw.before = d.nextCheckpoint()
	d.data.Moves++
	d.markChatRead(step.Seat)
	d.trimAsides()
}

// publicName returns all that others see of a secret choice, or "" for an open one.
func (s *Session) publicName(seat int, choice Choice) string {
	switch {
	case choice.ShownAs != "":
		return choice.ShownAs
	case !choice.Secret:
		return ""
	case slices.ContainsFunc(s.state.Choices(seat), func(c Choice) bool { return c.Secret && c.Name != choice.Name }):
		return "secret"
	}
	return choice.Name
}

// follow records what the game announced, and then its end or its next turn.
func (d *draft) follow(table *Table, opensTurn bool) {
	for _, step := range table.Announced {
		d.add(step)
	}
	if len(d.toAct()) == 0 {
		d.end(Finished)
	} else if opensTurn {
		d.data.Turn++
		d.data.DueAt, d.data.Lag.Opened = d.data.lastReading().plusSeconds(d.data.TurnSeconds), d.data.Lag.Latest
		d.resetChatLimits()
	}
}
