package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// position is a state as one seat, or a spectator, may see it.
type position struct {
	poker.Summary
	Board   []card   `json:"board"`
	Blinds  blinds   `json:"blinds"`
	Players []player `json:"players"`

	// HandMoves has the hand's latest moves, and MovesOmitted counts those before them.
	HandMoves    []poker.Move `json:"hand_moves"`
	MovesOmitted int          `json:"moves_omitted"`
	LastHand     *result      `json:"last_hand"`
}

// player is one seat in a position. A seat that is out has no cards.
type player struct {
	poker.Player
	Cards []card `json:"cards"`

	// Revealed lists the cards, by position from 1, that everyone can see.
	Revealed []int `json:"revealed"`
}

// View returns what a seat may see. Any number that is no seat is a spectator.
func (s *state) View(viewer int) any {
	phase := poker.Over
	if !s.Over {
		phase = streets[s.Street].name
	}
	view := &position{
		Summary: poker.SummaryOf(&s.Table, s.Hand, phase, viewer),
		Board:   s.openBoard(), Blinds: s.Blinds, Players: make([]player, len(s.Players)),
		HandMoves: make([]poker.Move, len(s.Moves)), MovesOmitted: s.Omitted, LastHand: s.Last,
	}
	for i := range view.Players {
		view.Players[i] = s.playerSeenBy(viewer, i+1)
	}
	for i, m := range s.Moves {
		view.HandMoves[i] = poker.Move{Seat: m[0], Phase: streets[m[1]].name, Action: actions[m[2]], Amount: m[3]}
	}
	return view
}

func (s *state) playerSeenBy(viewer, seat int) player {
	seen := player{Player: poker.PlayerOf(&s.Table, seat), Cards: []card{}, Revealed: []int{}}
	if seen.Status == poker.Out {
		return seen
	}
	seen.Cards = make([]card, holeSize)
	if s.Last.isOfHand(s.Hand) && len(s.Last.Shown) > 0 && seen.InHand() {
		seen.Revealed = []int{1, 2}
	}
	if seat == viewer || len(seen.Revealed) > 0 {
		copy(seen.Cards, s.Holes[seat-1][:])
	}
	return seen
}

// ownSeat returns a view's position and the viewer's place in it. It reports
// false unless the view shows the viewer's cards.
func ownSeat(view *engine.View) (*position, player, bool) {
	pos, err := engine.StateAs[position](view)
	if err != nil || view.You == nil || *view.You < 1 || *view.You > len(pos.Players) {
		return nil, player{}, false
	}
	me := pos.Players[*view.You-1]
	return pos, me, allSeen(me.Cards)
}
