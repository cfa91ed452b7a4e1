package betting

import "github.com/parlor/parlor/engine"

// price describes a choice that costs the Actor so many chips.
func (t *Table) price(cost int) engine.Price {
	if cost == 0 {
		return engine.Price{}
	}
	p := t.Player(t.Actor)
	return engine.Price{Cost: cost, Stack: p.Chips, Bet: p.Bet, ToCall: t.ToCall(t.Actor), Pot: t.Staked()}
}

// leastWagerRule puts fullRaiseOver into words.
func (t *Table) leastWagerRule() string {
	switch isRaise := t.standingBet() > 0; {
	case isRaise && t.BigBlind > 0:
		return "Short of all-in, a raise adds at least as much as the last full bet or raise."
	case isRaise:
		return "Short of all-in, a raise at least doubles the bet."
	case t.BigBlind > 0:
		return "Short of all-in, a bet is at least the big blind."
	}
	return ""
}
