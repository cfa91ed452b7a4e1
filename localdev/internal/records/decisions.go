package records

import (
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// decision is one move, with what its player faced and what came of it.
type decision struct {
	session   *engine.View
	seat      engine.Seat
	player    string // What played the seat, if the record says.
	move      engine.Step
	say       engine.Step
	scoreUnit string
	position
	handResult
}

type handResult struct {
	hand, handNet *int
	handWon       *bool
}

// decisionsOf returns a decision for each of a record's moves. Positions are by seq, and
// may be nil.
func decisionsOf(catalog engine.Catalog, record *client.Record, positions map[int]position) []decision {
	session := record.Session
	game, scoreUnit := nearestRules(catalog, session), ""
	if game != nil {
		scoreUnit = game.Info().ScoreUnit()
	}
	var decisions []decision
	settled := 0 // How many decisions belong to hands that are over.
	payoutOf, stacks := bankOf(game, session)
	for i, step := range record.Steps {
		if step.Kind == engine.KindMove && step.Action != nil && step.Seat >= 1 && step.Seat <= len(session.Seats) {
			d := decision{
				session: session, seat: session.Seats[step.Seat-1], move: step, say: saidWith(record.Steps, i),
				scoreUnit: scoreUnit, position: positions[step.Seq],
			}
			if len(record.PlayedBy) == len(session.Seats) {
				d.player = record.PlayedBy[step.Seat-1]
			}
			decisions = append(decisions, d)
		} else if payout := payoutOf(step); payout != nil && len(payout.Chips) == len(session.Seats) {
			for ; settled < len(decisions); settled++ {
				decisions[settled].handResult = resultFor(decisions[settled].move.Seat, payout, stacks)
			}
			stacks = payout.Chips
		}
	}
	return decisions
}

// bankOf returns what reads a game's payouts, and the stacks with which the seats began,
// or nil if those are not known. A game that is no engine.Banker has neither.
func bankOf(game engine.Game, session *engine.View) (payoutOf func(engine.Step) *engine.Payout, stacks []int) {
	banker, ok := game.(engine.Banker)
	if !ok {
		return func(engine.Step) *engine.Payout { return nil }, nil
	}
	if chips := banker.StartingChips(session.Options); chips > 0 {
		stacks = slices.Repeat([]int{chips}, len(session.Seats))
	}
	return banker.Payout, stacks
}

// saidWith returns the message that went with the move at an index, or the zero Step.
func saidWith(steps []engine.Step, i int) engine.Step {
	if aside, ok := steps[i].SaidAside(); ok {
		return aside
	}
	if i+1 < len(steps) && steps[i+1].IsSayOf(steps[i]) {
		return steps[i+1]
	}
	return engine.Step{}
}

func resultFor(seat int, payout *engine.Payout, before []int) handResult {
	result := handResult{hand: &payout.Hand, handWon: new(slices.Contains(payout.Winners, seat))}
	if before != nil {
		result.handNet = new(payout.Chips[seat-1] - before[seat-1])
	}
	return result
}
