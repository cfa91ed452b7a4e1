package betting

import (
	"strconv"

	"github.com/parlor/parlor/engine"
)

// The names of the betting actions.
const (
	Check = "check"
	Bet   = "bet"
	Call  = "call"
	Raise = "raise"
	Fold  = "fold"
)

// Limit is the size of a bet in a fixed-limit round, which allows one raise, to
// twice that size.
type Limit int

// NoLimit lets players choose their amounts, and raise any number of times.
const NoLimit Limit = 0

// StartRound opens a betting round left of the button. It leaves Actor at 0 if
// fewer than two players can bet.
func (t *Table) StartRound() { t.passAction(t.Button) }

// ToCall returns what a call would cost a seat, which is at most all it has.
func (t *Table) ToCall(seat int) int {
	p := t.Player(seat)
	if !p.In() {
		return 0
	}
	return min(t.standingBet()-p.Bet, p.Chips)
}

// Choices lists what the Actor may do.
func (t *Table) Choices(limit Limit) []engine.Choice {
	stay, wager := t.verbs()
	choices := append(make([]engine.Choice, 0, 3), named(stay))
	choices[0].Price = t.price(t.ToCall(t.Actor))
	if least, most, bar := t.wagerRange(limit); bar == allowed {
		choice := named(wager)
		choice.Price = t.price(least - t.Player(t.Actor).Bet)
		if limit == NoLimit {
			choice.Price.Rule = t.leastWagerRule()
			choice.Args, choice.Min, choice.Max = engine.Args{engine.Amount: least}, least, most
		} else {
			choice.Implied = engine.Args{engine.Amount: least}
		}
		choices = append(choices, choice)
	}
	return append(choices, named(Fold))
}

// Default is the Actor's move when it misses its deadline. It never costs a chip.
func (t *Table) Default() engine.Action {
	if t.ToCall(t.Actor) == 0 {
		return engine.Action{Name: Check}
	}
	return engine.Action{Name: Fold}
}

// Play applies one of the Actor's choices, and passes the action on. Actor is 0
// once the round has ended.
func (t *Table) Play(limit Limit, action engine.Action) {
	p := t.Player(t.Actor)
	cost := 0
	switch action.Name {
	case Fold:
		p.Folded = true
	case Call:
		cost = t.ToCall(t.Actor)
	case Bet, Raise:
		total := action.Args[engine.Amount]
		if limit != NoLimit {
			total = t.standingBet() + int(limit)
		}
		cost = total - p.Bet
		if t.BigBlind > 0 {
			t.FullRaise = max(t.FullRaise, total-t.standingBet())
		}
	}
	p.stake(cost)
	p.Bet += cost
	p.Acted, p.Left = true, t.standingBet()
	t.passAction(t.Actor)
}

// WhyNot says why an action is not among the Actor's choices. It returns "" for
// one that is, and for one that is no betting action.
func (t *Table) WhyNot(limit Limit, action string) string {
	stay, wager := t.verbs()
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

// Chips writes a number of chips in words, as in "1 chip".
func Chips(n int) string {
	if n == 1 {
		return "1 chip"
	}
	return strconv.Itoa(n) + " chips"
}

// verbs returns the Actor's way to stay in, and its way to put in more.
func (t *Table) verbs() (stay, wager string) {
	switch {
	case t.ToCall(t.Actor) > 0:
		return Call, Raise
	case t.standingBet() > 0:
		return Check, Raise
	}
	return Check, Bet
}

// passAction finds who is next to act, and ends the round if nobody is.
func (t *Table) passAction(after int) {
	t.Actor = 0
	if t.Contested() {
		// The last player with chips acts only against chips that were really bet.
		highest, open := t.highestBet(), t.CanBet()
		t.Actor = t.next(after, func(p *Player) bool {
			return p.canBet() && (p.Bet < highest || open && !p.Acted)
		})
	}
	if t.Actor != 0 {
		return
	}
	t.returnUnmatched()
	t.Floor, t.FullRaise = 0, t.BigBlind
	for i := range t.Players {
		p := &t.Players[i]
		p.Bet, p.Acted, p.Left = 0, false, 0
	}
}

// standingBet returns the total that a call must match.
func (t *Table) standingBet() int { return max(t.highestBet(), t.Floor) }

func (t *Table) highestBet() int {
	highest := 0
	for i := range t.Players {
		highest = max(highest, t.Players[i].Bet)
	}
	return highest
}

func named(name string) engine.Choice {
	return engine.Choice{Action: engine.Action{Name: name}}
}
