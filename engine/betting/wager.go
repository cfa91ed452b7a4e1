package betting

import "strconv"

// bar is what stops a player from betting or raising.
type bar int

const (
	allowed bar = iota
	noRival
	capped
	tooFewChips
	notReopened
)

// wagerRange returns the totals that the Actor may bet or raise to.
func (t *Table) wagerRange(limit Limit) (least, most int, _ bar) {
	p, highest := t.Player(t.Actor), t.standingBet()
	most = p.Bet + p.Chips
	fixed := highest + int(limit)
	switch {
	case !t.CanBet():
		return 0, 0, noRival
	case limit != NoLimit && highest > int(limit):
		return 0, 0, capped
	case most <= highest || most < fixed:
		return 0, 0, tooFewChips
	case limit != NoLimit:
		return fixed, fixed, allowed
	case p.Acted && highest < t.fullRaiseOver(p.Left):
		return 0, 0, notReopened
	}
	return min(max(1, t.fullRaiseOver(highest)), most), most, allowed
}

// fullRaiseOver returns the least total that fully raises a no-limit bet. With
// blinds that adds the last full raise, and otherwise it doubles the bet.
func (t *Table) fullRaiseOver(bet int) int {
	if t.BigBlind > 0 {
		return bet + t.FullRaise
	}
	return 2 * bet
}

func (t *Table) whyNoWager(limit Limit) string {
	p := t.Player(t.Actor)
	switch _, _, bar := t.wagerRange(limit); bar {
	case noRival:
		return "no other player in the hand has chips left"
	case capped:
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
