package poker

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// Tolerance is the least difference between two chances that counts. Processors round
// differently, and a bot must choose alike on all of them.
const Tolerance = 1e-9

// FindWager returns the bet or raise among some choices, if there is one.
func FindWager(choices []engine.Choice) (engine.Choice, bool) {
	for _, choice := range choices {
		if choice.Name == betting.Bet || choice.Name == betting.Raise {
			return choice, true
		}
	}
	return engine.Choice{}, false
}

// bettor is a game's own type of player, which embeds Player.
type bettor interface{ bet() int }

func (p Player) bet() int { return p.Bet }

// CallOrFold checks if that is free. Otherwise it calls if its equity, the share of the
// pot that it expects, repays the price, and folds if not.
func CallOrFold[P bettor](s Summary, players []P, me P, equity float64) engine.Action {
	if s.ToCall == 0 {
		return engine.Action{Name: betting.Check}
	}
	pot := s.Pot + s.ToCall
	for _, p := range players {
		// A short stack cannot win the part of a bet that it does not match.
		pot -= max(0, p.bet()-me.bet()-s.ToCall)
	}
	if (equity+Tolerance)*float64(pot) >= float64(s.ToCall) {
		return engine.Action{Name: betting.Call}
	}
	return engine.Action{Name: betting.Fold}
}
