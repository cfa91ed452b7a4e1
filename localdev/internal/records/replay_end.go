package records

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

func (r *replay) checkEnd(step engine.Step) error {
	scores, recorded := r.state.Scores(), factsOf(step)
	end := map[string]any{"status": engine.Finished, "scores": scores, "ranks": ranks(scores, r.left)}
	if teamed, ok := r.state.(engine.Teamed); ok {
		end["teams"] = teamed.Teams()
	}
	return cmp.Or(checkSame(stepLabel(step), "left", recorded["left"], r.left), checkSame(stepLabel(step), "", recorded, end))
}

// checkSession checks that the record's session is the position that its steps led to.
func (r *replay) checkSession() error {
	session := r.record.Session
	err := cmp.Or(
		checkSame("session", "seq", session.Seq, len(r.record.Steps)),
		checkSame("session", "moves", session.Moves, r.moves),
		checkSame("session", "turn", session.Turn, r.turn),
		checkSame("session", "to_act", append([]int{}, session.ToAct...), []int{}),
	)
	scores, teams := r.state.Scores(), make([]string, r.table.Seats)
	// An older release's export drops the seats' teams, which the last step has too.
	if teamed, ok := r.state.(engine.Teamed); ok && slices.ContainsFunc(session.Seats, func(seat engine.Seat) bool { return seat.Team != "" }) {
		teams = teamed.Teams()
	}
	for i, rank := range ranks(scores, r.left) {
		seat, where := session.Seats[i], "seat "+strconv.Itoa(i+1)
		err = cmp.Or(err,
			checkSame(where, "seat", seat.Seat, i+1),
			checkSame(where, "score", seat.Score, scores[i]),
			checkSame(where, "rank", seat.Rank, rank),
			checkSame(where, "team", seat.Team, teams[i]),
			checkSame(where, "away", seat.Away, r.isAway(i+1)),
		)
		if seat.Left { // An older release's export drops this too.
			err = cmp.Or(err, checkSame(where, "left", true, slices.Contains(r.left, i+1)))
		}
	}
	if err != nil {
		return err
	}
	viewer := engine.Spectator
	if session.You != nil {
		if viewer = *session.You; !r.hasSeat(viewer) {
			return differs("session", "you is %d, which is no seat", viewer)
		}
	}
	return checkSame("session", "state", session.State, r.state.View(viewer))
}

// ranks ranks the seats by score, with those that left after all the others. It shares no
// code with the engine's ranking, which it is used to check.
func ranks(scores, left []int) []int {
	places := make([]int, len(scores))
	for i := range scores {
		for j := range scores {
			isAhead := scores[j] > scores[i]
			if hasLeft := slices.Contains(left, i+1); hasLeft != slices.Contains(left, j+1) {
				isAhead = hasLeft
			}
			if j == i || isAhead {
				places[i]++
			}
		}
	}
	return places
}
