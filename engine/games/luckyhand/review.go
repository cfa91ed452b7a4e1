package luckyhand

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/dicepoker"
)

// Review plays a game's moves again, and grades each against the solver. It returns an
// error if a move is not legal, or the moves stop before the end.
func (g *game) Review(table *engine.Table, moves []engine.Step, solverSeats []int) (*engine.Review, error) {
	r := &reviewer{game: g, table: table, state: g.Start(table).(*dicepoker.State), solverSeats: solverSeats}
	r.Players = make([]engine.PlayerReview, table.Seats)
	for _, move := range moves {
		if !r.isLegal(move) {
			return nil, fmt.Errorf("the move at step %d is not legal", move.Seq)
		}
		r.play(move.Seat, *move.Action)
	}
	if len(r.state.ToAct()) > 0 {
		return nil, errors.New("its moves stop before the end")
	}
	return &r.Review, nil
}

// reviewer is a review in the making, and the position that it has come to.
type reviewer struct {
	engine.Review
	game  *game
	table *engine.Table
	state *dicepoker.State
	tally *handTally // Nil unless the hand is solved.

	solverSeats []int
}

// play grades a legal move, and makes it.
func (r *reviewer) play(mover int, action engine.Action) {
	seat := r.seatView(mover)
	spot := spotOf(seat)
	if analysis := spot.Analysis(); analysis != nil && len(spot.Moves) == 0 {
		r.tally = newTally(analysis, r.state)
	}
	if r.tally != nil && action.Name == dicepoker.Reroll {
		r.tally.countReroll(spot, action.Args[dicepoker.Die], rollAgain(r.table, seat.Hand, mover))
	}

	r.table.Announced = nil
	r.state.Play(r.table, mover, action)
	endsHand := len(r.table.Announced) > 0
	if endsHand && r.tally != nil {
		r.tally.addTo(r.Players, r.game.Payout(r.table.Announced[0]).Chips)
		r.tally = nil
	}

	decision := grade(seat, spot, action, r.solverSeats)
	decision.Style = r.styleOf(seat, action, endsHand)
	r.Decisions = append(r.Decisions, decision)
}

func (r *reviewer) isLegal(move engine.Step) bool {
	return slices.Contains(r.state.ToAct(), move.Seat) && slices.ContainsFunc(r.state.Choices(move.Seat), func(c engine.Choice) bool {
		return c.Name == move.Action.Name && maps.Equal(c.Args, move.Action.Args)
	})
}

// seatView returns what a seat can see, which is all that its move is graded on.
func (r *reviewer) seatView(seat int) dicepoker.Seat {
	view := r.state.View(seat).(*dicepoker.View)
	return dicepoker.Seat{View: view, Me: &view.Players[seat-1], Choices: r.state.Choices(seat)}
}

// styleOf returns a move's betting style, or "". A move that ends the hand sets no trap,
// so it is never a slow play.
func (r *reviewer) styleOf(seat dicepoker.Seat, action engine.Action, endsHand bool) string {
	strength, _ := r.game.Strength(&engine.View{You: &seat.Me.Seat, State: seat.View})
	if style := betting.StyleOf(action.Name, seat.Choices, strength); style != betting.SlowPlay || !endsHand {
		return style
	}
	return ""
}
