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

// Review plays a game's moves again, and grades each against the solver.
func (g *game) Review(table *engine.Table, moves []engine.Step) (*engine.Review, error) {
	r := &reviewer{game: g, table: table, state: g.Start(table).(*dicepoker.State)}
	r.Players = make([]engine.PlayerReview, table.Seats)
	for len(moves) > 0 {
		var err error
		if moves, err = r.reviewHand(moves); err != nil {
			return nil, err
		}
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
}

// reviewHand grades the moves of one hand, and returns those that follow it.
func (r *reviewer) reviewHand(moves []engine.Step) ([]engine.Step, error) {
	var tally *handTally
	for hand := r.state.Hand; ; moves = moves[1:] {
		if len(moves) == 0 {
			return nil, nil
		}
		move := moves[0]
		if !r.isLegal(move) {
			return nil, fmt.Errorf("the move at step %d is not legal", move.Seq)
		}
		seat := r.seatView(move.Seat)
		spot := spotOf(seat)
		if len(spot.Moves) == 0 && spot.IsSolved() {
			tally = newTally(r.state, dealtIn(seat.View))
		}
		tally.countRolls(spot, r.state)
		r.table.Announced = nil
		r.state.Play(r.table, move.Seat, *move.Action)
		tally.notePlay(spot, *move.Action)
		isLast := r.state.Hand != hand || len(r.state.ToAct()) == 0
		decision := grade(seat, spot, *move.Action)
		decision.Style = r.styleOf(seat, *move.Action, isLast)
		if r.Decisions = append(r.Decisions, decision); isLast {
			tally.addTo(r.Players, r.game.Payout(r.table.Announced[0]).Chips)
			return moves[1:], nil
		}
	}
}

func (r *reviewer) isLegal(move engine.Step) bool {
	return slices.Contains(r.state.ToAct(), move.Seat) && slices.ContainsFunc(r.state.Choices(move.Seat), func(c engine.Choice) bool {
		return c.Name == move.Action.Name && maps.Equal(c.Args, move.Action.Args)
	})
}

// seatView is all that a grade may rest on.
func (r *reviewer) seatView(seat int) dicepoker.Seat {
	view := r.state.View(seat).(*dicepoker.View)
	return dicepoker.Seat{View: view, Me: &view.Players[seat-1], Choices: r.state.Choices(seat)}
}

// styleOf finds no slow play in a move that ends the hand, as it sets no trap.
func (r *reviewer) styleOf(seat dicepoker.Seat, action engine.Action, endsHand bool) string {
	strength, _ := r.game.Strength(&engine.View{You: &seat.Me.Seat, State: seat.View})
	if style := betting.StyleOf(action.Name, seat.Choices, strength); style != betting.SlowPlay || !endsHand {
		return style
	}
	return ""
}
