package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine/dice"
)

// restored marks a session that was rebuilt from its record. Its seed may be unknown.
type restored struct {
	Commitment string `json:"commitment"`
}

func (s *snapshot) commitment() string {
	if s.Restored != nil {
		return s.Restored.Commitment
	}
	return dice.Commitment(s.Seed)
}

// Restore rebuilds a session and its journal from a record, so that it can be shown
// again. Nothing is ever due in it. If the view has no seed, the game must be a Recaller,
// or roll nothing. Restore takes the moves to be legal, so check an untrusted record first.
func Restore(game Game, view *View, steps []Step) (*Session, []RawStep, error) {
	if err := checkShape(view, steps); err != nil {
		return nil, nil, err
	}
	s := &Session{game: game, data: snapshotOf(view), commitment: view.Commitment}
	if recaller, ok := game.(Recaller); ok && view.Seed == nil {
		s.data.Fixed = recaller.ShownRolls(len(view.Seats), view.Options, steps)
	}
	journal := make([]RawStep, len(steps))
	for i, step := range steps {
		journal[i].step, s.data.Seq = step, step.Seq
		opensTurn := step.Kind == KindStart
		switch {
		case step.Kind == KindStart && s.state == nil:
			s.state = game.Start(s.table())
		case step.Kind == KindMove && s.state != nil && slices.Contains(s.state.ToAct(), step.Seat):
			journal[i].before = s.nextCheckpoint()
			s.data.Moves++
			opensTurn = Apply(s.state, s.table(), step.Seat, *step.Action)
		case step.Kind == KindStart || step.Kind == KindMove:
			return nil, nil, outOfOrder(step)
		}
		if opensTurn {
			s.data.Turn, s.data.DueAt = s.data.Turn+1, millisOf(step.At.Time).plusSeconds(view.TurnSeconds)
		}
	}
	s.data.DueAt = 0
	if s.statusOfPlay() != view.Status && (view.Status != Cancelled || s.state != nil) {
		return nil, nil, fmt.Errorf("its status is %s, but its steps leave it %s", Quote(string(view.Status)), s.statusOfPlay())
	}
	return s, journal, nil
}

func (s *Session) statusOfPlay() Status {
	switch {
	case s.state == nil:
		return Waiting
	case len(s.state.ToAct()) == 0:
		return Finished
	}
	return Active
}

func snapshotOf(view *View) snapshot {
	data := snapshot{
		ID: view.ID, Title: view.Title, Tournament: view.Tournament, Round: view.Round, Game: view.Game, RulesVersion: view.RulesVersion,
		Options: view.Options, TurnSeconds: view.TurnSeconds, Talk: view.Talk, Fixed: view.Dice,
		Unlisted: !view.Listed, Seeded: view.Seeded, Rated: view.Rated, HideSeed: !view.RevealSeed || view.Status == Finished,
		Status: view.Status, CreatedAt: millisOf(view.CreatedAt.Time), Restored: &restored{view.Commitment},
	}
	if view.Seed != nil { // A match writes in the seed that its table withheld.
		data.Seed, data.HideSeed = *view.Seed, false
	}
	if view.EndedAt != nil {
		data.EndedAt = millisOf(view.EndedAt.Time)
	}
	for _, shown := range view.Seats {
		at := seat{Name: shown.Name, Bot: shown.Bot, Registered: shown.Registered, Reserved: shown.Reserved, Left: shown.Left}
		if shown.Away {
			at.Missed = missesUntilAway
		}
		data.Seats = append(data.Seats, at)
	}
	return data
}

// checkShape refuses what no session could have held, whatever its game.
func checkShape(view *View, steps []Step) error {
	seats := len(view.Seats)
	switch {
	case seats < 1 || seats > MaxSeats:
		return fmt.Errorf("it has %d seats, and a table has 1 to %d", seats, MaxSeats)
	case len(steps) == 0:
		return errors.New("it has no steps")
	}
	for i, step := range steps {
		switch {
		case step.Seq != i+1:
			return fmt.Errorf("step %d is missing or out of place", i+1)
		case step.Audience != nil || !step.fitsTable(seats):
			return fmt.Errorf("step %d lacks its seat or its action, or names a seat that the table does not have", step.Seq)
		}
	}
	return nil
}

func (s Step) fitsTable(seats int) bool {
	isNoSeat := func(number int) bool { return number < 1 || number > seats }
	needsSeat := slices.Contains([]string{KindJoin, KindMove, KindMessage, KindAway, KindBack}, s.Kind)
	switch {
	case isNoSeat(s.Seat) && (needsSeat || s.Seat != 0), isNoSeat(s.To) && s.To != 0, slices.ContainsFunc(s.Audience, isNoSeat):
		return false
	case s.Kind == KindMove && s.Action == nil:
		return false
	}
	return !slices.ContainsFunc(s.Asides, func(aside Step) bool { return !aside.fitsTable(seats) })
}
