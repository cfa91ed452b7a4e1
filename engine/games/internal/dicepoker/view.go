package dicepoker

import (
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/dice"
)

// The statuses of a player.
const (
	In     = "in"
	Folded = "folded"
	AllIn  = "all_in"
	Out    = "out"
)

// Over is the phase of a finished game.
const Over = "over"

// View is a position as one seat, or a spectator, may see it.
type View struct {
	Hand      int      `json:"hand"`
	Phase     string   `json:"phase"`
	Button    int      `json:"button"`
	Pot       int      `json:"pot"`
	ToCall    int      `json:"to_call"`
	Players   []Player `json:"players"`
	HandMoves []Move   `json:"hand_moves"`
	LastHand  *Result  `json:"last_hand"`
}

// Player is one seat in a View. Dice has nil where the viewer may not look.
type Player struct {
	Seat     int    `json:"seat"`
	Chips    int    `json:"chips"`
	Bet      int    `json:"bet"`
	Status   string `json:"status"`
	Dice     []*int `json:"dice"`
	Revealed []int  `json:"revealed"`
}

// Move is a move of the present hand, as everyone sees it.
type Move struct {
	Seat   int    `json:"seat"`
	Phase  string `json:"phase"`
	Action string `json:"action"`
	Amount int    `json:"amount,omitempty"`
	Die    int    `json:"die,omitempty"`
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

// Contending reports whether the player can still win the hand.
func (p *Player) Contending() bool { return p.Status == In || p.Status == AllIn }

// View returns what a seat may see. Any number that is no seat is a spectator.
func (s *State) View(seat int) any {
	view := &View{
		Hand: s.Hand, Phase: Over, Button: s.Button, Pot: s.Staked(),
		Players: s.playersSeenBy(seat), HandMoves: s.handMoves(), LastHand: s.Last,
	}
	if !s.over() {
		view.Phase = s.phase().Name
	}
	if seat >= 1 && seat <= len(s.Players) {
		view.ToCall = s.ToCall(seat)
	}
	return view
}

func (s *State) playersSeenBy(viewer int) []Player {
	players := make([]Player, len(s.Players))
	// One allocation backs every player's lists.
	backing := make([]struct {
		values, revealed [3]int
		dice             [3]*int
	}, len(players))
	for i := range players {
		p, cup, room := &s.Players[i], &s.Cups[i], &backing[i]
		seen := Player{Seat: i + 1, Chips: p.Chips, Bet: p.Bet, Status: status(p), Dice: room.dice[:0], Revealed: room.revealed[:0]}
		if !p.Out {
			seen.Dice = room.dice[:]
		}
		for d := range seen.Dice {
			if cup.Shows(d + 1) {
				seen.Revealed = append(seen.Revealed, d+1)
			}
			if cup.Shows(d+1) || seen.Seat == viewer {
				room.values[d] = cup.Dice[d]
				seen.Dice[d] = &room.values[d]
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
		moves[i] = Move{Seat: seat, Phase: s.game.Phases[phase].Name, Action: action}
		if action == Reroll {
			moves[i].Die = argument
		} else {
			moves[i].Amount = argument
		}
	}
	return moves
}

func status(p *betting.Player) string {
	switch {
	case p.Out:
		return Out
	case p.Folded:
		return Folded
	case p.Chips == 0:
		return AllIn
	}
	return In
}
