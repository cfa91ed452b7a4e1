package liarsdice

import (
	"slices"
)

// view is a position as one seat, or a spectator, sees it.
type view struct {
	Round      int      `json:"round"`
	WildOnes   bool     `json:"wild_ones"`
	DiceInPlay int      `json:"dice_in_play"`
	Bid        *bid     `json:"bid" doc:"The bid to beat or challenge, or null before the round's first."`
	Players    []player `json:"players"`
	LastRound  *result  `json:"last_round"`
}

func (s *state) View(seat int) any {
	v := &view{
		Round: s.Round, WildOnes: s.WildOnes, DiceInPlay: s.diceInPlay(),
		Bid: s.Bid, Players: slices.Clone(s.Players), LastRound: s.LastRound,
	}
	for i := range v.Players {
		if i+1 != seat && !v.isSettled() {
			v.Players[i].Dice = nil
		}
	}
	return v
}

// isSettled reports whether the round has ended in a challenge, so that every cup is open.
func (v *view) isSettled() bool { return v.LastRound != nil && v.LastRound.Round == v.Round }
