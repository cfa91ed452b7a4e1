package dicepoker

import (
	"github.com/parlor/parlor/engine/dice"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// View is a position as one seat, or a spectator, may see it.
type View struct {
	poker.Summary
	Players   []Player `json:"players"`
	HandMoves []Move   `json:"hand_moves"`
	LastHand  *Result  `json:"last_hand"`
}

// Player is one seat in a View. Dice has nil where the viewer may not look.
type Player struct {
	poker.Player
	Dice     []*int `json:"dice"`
	Revealed []int  `json:"revealed"`
}

// Move is a move of the present hand, as everyone sees it.
type Move struct {
	poker.Move
	Die int `json:"die,omitempty"`
}

// Known returns the player's dice, with 0 for each that the viewer cannot see.
func (p *Player) Known() dice.Hand {
	var hand dice.Hand
	for i, value := range p.Dice {
		if value != nil {
			hand[i] = *value
		}
	}
	return hand
}

// View returns what a seat may see. Any number that is no seat is a spectator.
func (s *State) View(seat int) any {
	phase := poker.Over
	if !s.over() {
		phase = s.phase().Name
	}
	return &View{
		Summary: poker.SummaryOf(&s.Table, s.Hand, phase, seat),
		Players: s.playersSeenBy(seat), HandMoves: s.handMoves(), LastHand: s.Last,
	}
}

func (s *State) playersSeenBy(viewer int) []Player {
	players := make([]Player, len(s.Players))
	// One allocation backs every player's lists.
	backing := make([]struct {
		values, revealed [3]int
		dice             [3]*int
	}, len(players))
	for i := range players {
		p, cup, lists := &s.Players[i], &s.Cups[i], &backing[i]
		seen := Player{Player: poker.PlayerOf(&s.Table, i+1), Dice: lists.dice[:0], Revealed: lists.revealed[:0]}
		if !p.Out {
			seen.Dice = lists.dice[:]
		}
		for d := range seen.Dice {
			if cup.Shows(d + 1) {
				seen.Revealed = append(seen.Revealed, d+1)
			}
			if cup.Shows(d+1) || seen.Seat == viewer {
				lists.values[d] = cup.Dice[d]
				seen.Dice[d] = &lists.values[d]
			}
		}
		players[i] = seen
	}
	return players
}

func (s *State) handMoves() []Move {
	moves := make([]Move, len(s.Moves))
	for i, m := range s.Moves {
		seat, phase, action, argument := m[0], m[1], actions[m[2]], m[3]
		moves[i].Move = poker.Move{Seat: seat, Phase: s.game.Phases[phase].Name, Action: action}
		if action == Reroll {
			moves[i].Die = argument
		} else {
			moves[i].Amount = argument
		}
	}
	return moves
}
