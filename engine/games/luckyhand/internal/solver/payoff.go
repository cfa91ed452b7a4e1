package solver

import "slices"

// forfeit returns what a seat gets by folding, for each roll: minus its stake, times reach.
func (n *node) forfeit(seat int, reach float64) (values byRoll) {
	for roll := range values {
		values[roll] = -float64(n.Players[seat].Staked) * reach
	}
	return values
}

// payoff is a seat's net chips at the end of a hand, times reach.
func (n *node) payoff(seat int, held holdings, reach float64) byRoll {
	values := n.forfeit(seat, reach)
	for _, pot := range n.pots {
		if slices.Contains(pot.Winners, seat+1) {
			var chances byRoll
			for roll := range chances {
				chances[roll] = reach
			}
			showdown{seat: seat, pot: pot.Amount, held: &held, won: &values}.addShare(pot.Winners, &chances)
		}
	}
	return values
}

// showdown adds up a seat's share of one pot, over each set of rivals that may tie with it.
type showdown struct {
	seat, pot int
	held      *holdings
	won       *byRoll

	// Of the rivals met so far, these tie; and these tie and come first for an odd chip.
	ties, tiesAhead int
}

// addShare adds the seat's share of the pot against these contenders, who count from 1. It
// takes one rival at a time, as beaten and then as tied. For each roll, chances is the
// chance of the outcomes against the rivals before.
func (s showdown) addShare(contenders []int, chances *byRoll) {
	if len(contenders) == 0 {
		share := s.pot / (1 + s.ties)
		if s.tiesAhead < s.pot%(1+s.ties) {
			share++
		}
		s.won.add(chances, float64(share))
		return
	}
	rival := contenders[0] - 1
	if rival == s.seat {
		s.addShare(contenders[1:], chances)
		return
	}
	var beats, ties byRoll
	weaker, scale := 0.0, 1/s.held[rival].sum()
	for roll, chance := range s.held[rival] {
		beats[roll], ties[roll] = chances[roll]*weaker, chances[roll]*chance*scale
		weaker += chance * scale
	}
	s.addShare(contenders[1:], &beats)
	if s.ties++; rival < s.seat {
		s.tiesAhead++
	}
	s.addShare(contenders[1:], &ties)
}
