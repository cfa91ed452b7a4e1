package betting

import (
	"strconv"
)

// obstacle is why a player may not bet or raise.
type obstacle int

const (
	noObstacle    obstacle = iota
	noRival                // Nobody else in the hand has chips.
	alreadyRaised          // A fixed-limit round allows one raise.
	tooFewChips            // The player cannot pay for the least bet or raise.
	notReopened            // The player has acted, and the bet has not been fully raised since.
)

// wagerRange returns the totals that the Actor may bet or raise to, or why it may do neither.
func (t *Table) wagerRange(limit Limit) (least, most int, _ obstacle) {
	p, highest := t.Player(t.Actor), t.standingBet()
	most = p.Bet + p.Chips
	fixed := highest + int(limit)
	switch {
	case !t.CanBet():
		return 0, 0, noRival
	case limit != NoLimit && highest > int(limit):
		return 0, 0, alreadyRaised
	case most <= highest || most < fixed:
		return 0, 0, tooFewChips
	case limit != NoLimit:
		return fixed, fixed, noObstacle
	case p.Acted && highest < t.fullRaiseOver(p.Left):
		return 0, 0, notReopened
	}
	return min(max(1, t.fullRaiseOver(highest)), most), most, noObstacle
}

// fullRaiseOver returns the least total that fully raises a no-limit bet. With
// blinds that adds the last full raise, and otherwise it doubles the bet.
func (t *Table) fullRaiseOver(bet int) int {
	if t.BigBlind > 0 {
		return bet + t.FullRaise
	}
	return 2 * bet
}

// whyNoWager puts wagerRange's obstacle into words, and returns "" if there is none.
func (t *Table) whyNoWager(limit Limit) string {
	p := t.Player(t.Actor)
	switch _, _, obstacle := t.wagerRange(limit); obstacle {
	case noRival:
		return "no other player in the hand has chips left"
	case alreadyRaised:
		return "this round's one raise has been made"
	case tooFewChips:
		needed := t.standingBet() + max(1, int(limit)) - p.Bet
		return "it takes " + Chips(needed) + " and you have " + strconv.Itoa(p.Chips)
	case notReopened:
		if t.BigBlind > 0 {
			return "the bet has risen by less than a full raise of " + Chips(t.FullRaise) + " since you last acted"
		}
		return "the highest bet has not doubled since you last acted"
	}
	return ""
}

// leastWagerRule tells a player how small a no-limit bet or raise may be.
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
