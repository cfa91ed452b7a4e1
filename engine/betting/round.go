package betting

import (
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
