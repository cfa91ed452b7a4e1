package dicepoker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// Seat is a bot's own view of a decision.
type Seat struct {
	*View
	Me      *Player
	Choices []engine.Choice
}

// Bot calls choose with the viewer's seat, and so turns it into an engine.Bot. Given a
// view that it cannot read, it takes the first choice.
func Bot(view *engine.View, choose func(Seat) engine.Action) engine.Action {
	seat, ok := seatOf(view)
	if !ok {
		return view.LegalActions[0].Action
	}
	return choose(seat)
}

// seatOf reports false if the view is a spectator's, or is not of a dice game.
func seatOf(view *engine.View) (Seat, bool) {
	state, err := engine.StateAs[View](view)
	if err != nil || view.You == nil || *view.You < 1 || *view.You > len(state.Players) {
		return Seat{}, false
	}
	return Seat{View: state, Me: &state.Players[*view.You-1], Choices: view.LegalActions}, true
}

// Rivals returns the spread of each opponent who is still in the hand.
func (s Seat) Rivals(spread func(*Player) Spread) []Spread {
	rivals := make([]Spread, 0, len(s.Players))
	for i := range s.Players {
		if p := &s.Players[i]; p != s.Me && p.InHand() {
			rivals = append(rivals, spread(p))
		}
	}
	return rivals
}

// Wager returns the bet or raise on offer, if there is one.
func (s Seat) Wager() (engine.Choice, bool) { return poker.FindWager(s.Choices) }

// Stay checks, calls or folds, for a hand that expects this share of the pot.
func (s Seat) Stay(equity float64) engine.Action {
	return poker.CallOrFold(s.Summary, s.Players, *s.Me, equity)
}
