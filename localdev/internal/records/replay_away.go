package records

import (
	"slices"

	"github.com/parlor/parlor/engine"
)

const missesUntilAway = 3

func (r *replay) isAway(seat int) bool { return r.missed[seat] >= missesUntilAway }

func (r *replay) checkJoin(step engine.Step) error {
	session, facts := r.record.Session, factsOf(step)
	seat := session.Seats[step.Seat-1]
	if facts["absent"] == true {
		if session.Tournament == "" || !seat.Registered || r.isAway(step.Seat) {
			return differs(stepLabel(step), "absent is true, but only a tournament seats an agent that has not come, and only once")
		}
		r.absent, r.missed[step.Seat] = append(r.absent, step.Seat), missesUntilAway
	}
	return checkSame(stepLabel(step), "", facts, map[string]any{"name": seat.Name})
}

// expectAbsentAway expects an away step for each seat that was absent. Those follow the
// start, and whatever the game announced at it.
func (r *replay) expectAbsentAway() {
	for _, seat := range r.absent {
		r.expected = append(r.expected, engine.Step{Kind: engine.KindAway, Seat: seat})
	}
}

// checkAway checks an away step's ranks_last, and notes a seat that it costs its place. A
// tournament always sets it. Rated tables once did not, so there it is needed only after
// some seat has had it.
func (r *replay) checkAway(step engine.Step) error {
	session, ranksLast := r.record.Session, factsOf(step)["ranks_last"] == true
	switch {
	case ranksLast && !session.Rated && session.Tournament == "":
		return differs(stepLabel(step), "ranks_last is true, but the table is neither rated nor a tournament's")
	case !ranksLast && (session.Tournament != "" || len(r.left) > 0):
		return differs(stepLabel(step), "ranks_last is not true, but at this table a seat that goes away ranks last")
	}
	if at, hasLeft := slices.BinarySearch(r.left, step.Seat); ranksLast && !hasLeft {
		r.left = slices.Insert(r.left, at, step.Seat)
	}
	return nil
}
