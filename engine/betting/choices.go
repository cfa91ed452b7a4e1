package betting

import (
	"github.com/parlor/parlor/engine"
)

// Choices lists what the Actor may do.
func (t *Table) Choices(limit Limit) []engine.Choice {
	stay, wager := t.actionNames()
	choices := append(make([]engine.Choice, 0, 3), choiceNamed(stay))
	choices[0].Price = t.price(t.ToCall(t.Actor))
	if least, most, obstacle := t.wagerRange(limit); obstacle == noObstacle {
		choice := choiceNamed(wager)
		choice.Price = t.price(least - t.Player(t.Actor).Bet)
		if limit == NoLimit {
			choice.Price.Rule = t.leastWagerRule()
			choice.Args, choice.Min, choice.Max = engine.Args{engine.Amount: least}, least, most
		} else {
			choice.Implied = engine.Args{engine.Amount: least}
		}
		choices = append(choices, choice)
	}
	return append(choices, choiceNamed(Fold))
}

// Default is the Actor's move when it misses its deadline. It never costs a chip.
func (t *Table) Default() engine.Action {
	if t.ToCall(t.Actor) == 0 {
		return engine.Action{Name: Check}
	}
	return engine.Action{Name: Fold}
}

// WhyNot says why an action is not among the Actor's choices. It returns "" if the action
// is among them, or is not a betting action.
func (t *Table) WhyNot(limit Limit, action string) string {
	stay, wager := t.actionNames()
	switch {
	case action == wager:
		return t.whyNoWager(limit)
	case action == Check && stay == Call:
		return Chips(t.ToCall(t.Actor)) + " to call"
	case action == Bet && stay == Check:
		return "the big blind counts as a bet, so to put in more you raise"
	case action == Call && stay == Check && wager == Raise:
		return "your blind already matches the bet"
	case action == Bet:
		return "there is already a bet, with " + Chips(t.ToCall(t.Actor)) + " to call"
	case action == Raise, action == Call && stay == Check:
		return "nobody has bet in this round"
	}
	return ""
}

// actionNames returns the names of the Actor's action that stays in the hand (check or
// call), and of the one that puts in more (bet or raise).
func (t *Table) actionNames() (stay, wager string) {
	switch {
	case t.ToCall(t.Actor) > 0:
		return Call, Raise
	case t.standingBet() > 0:
		return Check, Raise
	}
	return Check, Bet
}

// price describes a choice that costs the Actor so many chips.
func (t *Table) price(cost int) engine.Price {
	if cost == 0 {
		return engine.Price{}
	}
	p := t.Player(t.Actor)
	return engine.Price{Cost: cost, Stack: p.Chips, Bet: p.Bet, ToCall: t.ToCall(t.Actor), Pot: t.Staked()}
}

func choiceNamed(name string) engine.Choice {
	return engine.Choice{Action: engine.Action{Name: name}}
}
