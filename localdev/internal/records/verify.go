// Package records reads, checks and converts the records of finished games.
package records

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// ErrDiffers marks a record that its own seed and moves contradict. Any other
// error from Verify means that the record could not be checked.
var ErrDiffers = errors.New("differs")

// Verify replays a finished game from its seed and steps, and names the first
// difference. It takes a house bot's moves as it takes anyone's, and compares no
// wording, so that a record outlives the release that made it.
func Verify(catalog engine.Catalog, record *client.Record) error {
	r, err := replayOf(catalog, record)
	if err != nil {
		return err
	}
	session := record.Session
	if session.Seed == nil {
		return unchecked("the seed is withheld")
	}
	if want := dice.Commitment(*session.Seed); session.Commitment != want {
		return differs("session", "commitment is %s, but the seed's SHA-256 is %s", show(session.Commitment), show(want))
	}
	if len(session.Dice) > 0 && !session.Seeded {
		return differs("session", "seeded is false, but it has fixed dice")
	}
	return r.run()
}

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

// tableOf has the engine refuse any settings that no session could have had.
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

// checkSession compares the session with where the steps have led.
func (r *replay) checkSession() error {
	session := r.record.Session
	err := cmp.Or(
		same("session", "seq", session.Seq, len(r.record.Steps)),
		same("session", "moves", session.Moves, r.moves),
		same("session", "turn", session.Turn, r.turn),
		same("session", "to_act", append([]int{}, session.ToAct...), []int{}),
	)
	scores, teams := r.state.Scores(), make([]string, r.table.Seats)
	// An older release's export drops the seats' teams, which the last step has too.
	if teamed, ok := r.state.(engine.Teamed); ok && slices.ContainsFunc(session.Seats, func(seat engine.Seat) bool { return seat.Team != "" }) {
		teams = teamed.Teams()
	}
	for i, rank := range ranks(scores, r.left) {
		seat, where := session.Seats[i], "seat "+strconv.Itoa(i+1)
		err = cmp.Or(err,
			same(where, "seat", seat.Seat, i+1),
			same(where, "score", seat.Score, scores[i]),
			same(where, "rank", seat.Rank, rank),
			same(where, "team", seat.Team, teams[i]),
			same(where, "away", seat.Away, r.isAway(i+1)),
		)
		if seat.Left { // An older release's export drops this too.
			err = cmp.Or(err, same(where, "left", true, slices.Contains(r.left, i+1)))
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
	return same("session", "state", session.State, r.state.View(viewer))
}

// ranks puts the seats that left after all the others. It is not the engine's, which it checks.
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

func differs(where, format string, args ...any) error {
	return fmt.Errorf("%w at %s: %s", ErrDiffers, where, fmt.Sprintf(format, args...))
}

func unchecked(format string, args ...any) error {
	return fmt.Errorf("cannot be checked: "+format, args...)
}
